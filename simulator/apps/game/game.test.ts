import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, it } from 'vitest';
import { gameOfBuild } from './game.ts';
import { Player } from './player.ts';

const DEL = 67;

const screensVisited = (player) =>
  player.logs.flatMap((line) => line.match(/^I\/LanternIsle: screen: (\w+)$/)?.[1] ?? []);

function atNameEntry() {
  const player = new Player();
  player.wait(1300);
  player.tap('I have read the terms');
  player.tap('Accept');
  return player;
}

describe('the whole game', () => {
  it.each([
    { width: 720, height: 1280 },
    { width: 1080, height: 2340 },
    { width: 1280, height: 720 },
  ])('plays through at $width x $height', (size) => {
    const player = new Player({ size }).signIn();
    for (const label of ['Collect', 'Shop', '100', 'Buy']) player.tap(label);
    expect(player.labels()).toEqual(expect.arrayContaining(['Night Market', 'Purchased', '1100']));

    for (const label of ['back', 'Mail', 'Claim all']) player.tap(label);
    expect(player.labels()).toEqual(expect.arrayContaining(['Inbox', 'All claimed', '1400']));

    for (const label of ['back', 'Battle', 'Attack']) player.tap(label);
    player.wait(1400);
    expect(player.labels()).not.toContain('Victory');
    player.wait(200);
    for (const label of ['Continue', 'Map', 'back', 'settings', 'back']) player.tap(label);

    expect(screensVisited(player).join(' ')).toBe(
      'splash agreement name lobby shop lobby mail lobby battle lobby map lobby settings lobby',
    );
    expect(player.endings).toEqual([]);
  });

  it('shows Android one view, with no text', () => {
    expect(new Player().reachLobby().process.views()).toEqual([
      { className: 'android.view.View', description: 'Game view', bounds: [0, 0, 720, 1280] },
    ]);
  });

  it('keeps its launcher icon inside the square', () => {
    const canvas = createCanvas(200, 200).getContext('2d');
    gameOfBuild(1).drawIcon(canvas, 100);
    expect(canvas.getImageData(50, 50, 1, 1).data[3]).toBe(255);
    expect(canvas.getImageData(101, 0, 99, 200).data.some(Boolean)).toBe(false);
  });
});

describe('signing in', () => {
  it('holds the agreement until its box is ticked', () => {
    const player = new Player();
    player.wait(1300);
    player.tap('Accept');
    player.back();
    expect(player.labels()).toContain('Terms of Service');

    player.tap('I have read the terms');
    player.wait(300);
    const green = player.screenshot().getContext('2d').getImageData(150, 704, 1, 1).data;
    expect([...green]).toEqual([115, 206, 66, 255]);
  });

  it('takes text only once the field is tapped, and no empty name', () => {
    const player = atNameEntry();
    expect(player.process.type('lost')).toBe(false);
    player.tap('Confirm');
    player.tap('Tap to type');
    expect(player.process.type('kept')).toBe(true);
    expect(player.labels()).toEqual(['Name your keeper', 'kept', 'Confirm']);
  });

  it('deletes whole characters, and logs the name as typed', () => {
    const player = atNameEntry();
    player.tap('Tap to type');
    player.key(DEL);
    player.process.type('小灯 é😀👩‍🚀');
    player.key(DEL);
    player.tap('Confirm');
    expect(player.logs).toContain('I/LanternIsle: name set: 小灯 é😀');
  });

  it('shortens a name that does not fit', () => {
    const player = new Player().signIn('W'.repeat(100_000));
    player.tap('Collect');
    expect(player.labels()[0]).toMatch(/^W{3,8}\.\.\.$/);
  });
});

describe('BACK', () => {
  it('closes the gift, then asks before leaving', () => {
    const player = new Player().signIn();
    player.back();
    player.back();
    expect(player.labels()).toEqual(['Leave the isle?', 'Stay', 'Leave']);
    player.tap('Stay');
    expect(player.endings).toEqual([]);
    player.back();
    player.tap('Leave');
    expect(player.endings).toEqual(['finish']);
  });

  it.each(['Shop', 'Mail', 'Map', 'Battle', 'settings'])('returns from %s', (button) => {
    const player = new Player().reachLobby();
    player.tap(button);
    player.back();
    expect(player.labels()).toEqual(['Juniper', '1200', 'Battle', 'Shop', 'Mail', 'Map']);
  });
});

describe('the shop', () => {
  it('drops its toast after 1.5 s, and gives no credit', () => {
    const player = new Player().reachLobby();
    player.tap('Shop');
    for (let purchase = 0; purchase < 3; purchase++) {
      player.tap('320');
      player.tap('Buy');
    }
    player.wait(1450);
    expect(player.labels()).toContain('Purchased');
    player.wait(100);
    expect(player.labels()).not.toContain('Purchased');

    player.tap('320');
    player.tap('Buy');
    expect(player.labels()).toContain('Not enough gold');
    expect(player.process.progress.gold).toBe(240);
  });

  it('logs a tap on the real-money item', () => {
    const player = new Player().reachLobby();
    player.tap('Shop');
    player.tap('Pay $4.99');
    expect(player.logs.at(-1)).toBe('I/LanternIsle: real-money purchase started: gemPouch');
  });
});

it('pays for the mail once', () => {
  const player = new Player().reachLobby();
  for (const label of ['Mail', 'Claim all', 'Claim all', 'back', 'Mail']) player.tap(label);
  expect(player.labels()).toEqual(expect.arrayContaining(['All claimed', '1500']));
});

it('logs each setting, and switches language at once', () => {
  const player = new Player().reachLobby();
  for (const button of ['settings', 'music', 'sound', 'sound', 'English']) player.tap(button);
  expect(player.logs.slice(-4).map((line) => line.replace('I/LanternIsle: ', ''))).toEqual([
    'music: off',
    'sound: off',
    'sound: on',
    'language: zh',
  ]);
  expect(player.labels().join(' ')).toBe('设置 音乐 关 音效 开 语言 中文 版本 1.1.0');
});

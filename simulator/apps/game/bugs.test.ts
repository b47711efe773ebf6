import { expect, it } from 'vitest';
import { Player } from './player.ts';

function play(bug, ...labels) {
  const player = new Player({ bugs: [bug] }).reachLobby();
  for (const label of labels) player.tap(label);
  return player;
}

it.each([
  ['BACK', (player) => player.back()],
  ['its cross', (player) => player.tap('close')],
])('unknown-popup covers the shop once, until %s closes it', (_, close) => {
  const player = play('unknown-popup', 'Shop');
  expect(player.labels()).toContain('Limited Offer!');
  close(player);
  expect(player.labels()).toContain('Night Market');
  player.back();
  player.tap('Shop');
  expect(player.labels()).toContain('Night Market');
});

it('crash strikes on Buy, and not after a restart', () => {
  const player = play('crash', 'Shop', '100', 'Buy');
  expect(player.endings).toEqual([
    expect.stringMatching(/^java\.lang\.NullPointerException.*\nat /),
  ]);

  player.restart();
  player.reachLobby();
  for (const label of ['Shop', '100', 'Buy']) player.tap(label);
  expect(player.labels()).toContain('Purchased');
  expect(player.endings).toHaveLength(1);
});

it('network-error outlasts BACK, and Retry completes the claim', () => {
  const player = play('network-error', 'Mail', 'Claim all');
  player.back();
  player.wait(5000);
  expect(player.labels()).toContain('Network error');
  expect(player.process.progress.gold).toBe(1200);
  player.tap('Retry');
  expect(player.labels()).toEqual(expect.arrayContaining(['All claimed', '1500']));
});

it('black-screen is pure black at once, and for good', () => {
  const player = play('black-screen', 'Battle');
  const pixels = player.screenshot().data();
  expect(pixels.equals(Buffer.alloc(pixels.length, Buffer.from([0, 0, 0, 255])))).toBe(true);
  player.back();
  player.tap({ x: 70, y: 72 });
  expect(player.wait(5000)).toBe(false);
  expect(player.endings).toEqual([]);
});

it('native-crash strikes 300 ms after Attack', () => {
  const player = play('native-crash', 'Battle', 'Attack');
  player.wait(290);
  expect(player.endings).toEqual([]);
  player.wait(20);
  expect(player.endings).toEqual(['native crash']);
});

it('anr freezes the game on Map', () => {
  expect(play('anr', 'Map').endings).toEqual(['freeze']);
});

it('moved-button puts the same gear at the left edge, where it works', () => {
  const face = (player) => {
    player.wait(300);
    const { x, y } = player.centreOf('settings');
    const canvas = player.screenshot().getContext('2d');
    return Buffer.from(canvas.getImageData(x - 28, y - 28, 56, 56).data);
  };
  const healthy = new Player().reachLobby();
  const moved = play('moved-button');
  expect(healthy.centreOf('settings')).toEqual({ x: 650, y: 72 });
  expect(moved.centreOf('settings')).toEqual({ x: 56, y: 640 });
  expect(face(moved).equals(face(healthy))).toBe(true);
  moved.tap('settings');
  expect(moved.labels()).toContain('Settings');
});

it('script-exception repeats for some frames after Claim all, and the claim goes through', () => {
  const player = play('script-exception', 'Mail', 'Claim all');
  player.wait(2000);
  const errors = player.logs.filter((line) => line.startsWith('E/Unity'));
  expect(errors).toHaveLength(6);
  expect(errors[0]).toMatch(/NullReferenceException: .*\n {2}at LanternIsle/);
  expect(player.labels()).toContain('All claimed');
  expect(player.endings).toEqual([]);
});

it('silent-death strikes on Continue', () => {
  const player = play('silent-death', 'Battle', 'Attack');
  player.wait(1600);
  player.tap('Continue');
  expect(player.endings).toEqual(['vanish']);
});

it('frame-drops strikes at the first visit to the shop, and memory-leak in every process', () => {
  const stuttering = play('frame-drops', 'Shop');
  stuttering.back();
  stuttering.tap('Shop');
  expect(stuttering.strains).toEqual(['stutter 10000']);

  const leaking = play('memory-leak');
  leaking.restart();
  expect(leaking.strains).toEqual(['leak 7', 'leak 7']);
});

import { describe, expect, it } from 'vitest';
import { Player } from './player.ts';

const at = (x, y) => ({ x, y });
const pixels = (player) => Buffer.from(player.screenshot().data());

function visit(button, options) {
  const player = new Player(options).reachLobby();
  player.tap(button);
  player.wait(300);
  return player;
}

describe('frames', () => {
  it.each(['Shop', 'Mail', 'Map', 'settings'])('stop when %s is idle', (button) => {
    const player = visit(button);
    const first = pixels(player);
    expect(player.wait(3000)).toBe(false);
    expect(pixels(player).equals(first)).toBe(true);
  });

  it('keep coming in the lobby', () => {
    const player = new Player().reachLobby();
    const first = pixels(player);
    expect(player.wait(34)).toBe(true);
    expect(pixels(player).equals(first)).toBe(false);
  });

  it('depend on the seed, and on nothing else', () => {
    const battle = (seed) => pixels(visit('Battle', { seed }));
    expect(battle(7).equals(battle(7))).toBe(true);
    expect(battle(7).equals(battle(8))).toBe(false);
  });

  it('follow a display that changes size, and fill it', () => {
    const player = visit('Mail');
    player.screenshot();
    player.size = { width: 1280, height: 720 };
    expect(player.wait(0)).toBe(true);
    expect(player.find('Claim all').box).toEqual({ x: 528, y: 597, width: 225, height: 66 });
    expect(pixels(player).every((value, index) => index % 4 < 3 || value === 255)).toBe(true);
  });

  it('come with the box of every battle unit', () => {
    const units = visit('Battle')
      .process.sightings()
      .flatMap(({ unit }) => unit ?? []);
    expect(units).toHaveLength(6);
    expect(new Set(units)).toEqual(new Set(['gloom', 'spark', 'sprout']));
  });
});

describe('a button', () => {
  it('looks pressed under a finger, and acts only when that lifts inside it', () => {
    const player = visit('Mail');
    const button = player.centreOf('Claim all');
    const raised = pixels(player);
    player.touch('down', button);
    expect(pixels(player).equals(raised)).toBe(false);
    player.touch('up', at(10, 10));
    expect(pixels(player).equals(raised)).toBe(true);

    player.touch('down', at(10, 10));
    player.touch('up', button);
    expect(player.labels()).not.toContain('All claimed');
  });

  it('takes no tap through a dialog', () => {
    const player = new Player().signIn();
    player.tap(at(140, 1150));
    expect(player.labels()).toContain('Daily Gift');
  });

  it('takes taps while fading in, and none while fading out', () => {
    const player = new Player().reachLobby();
    const shop = player.centreOf('Shop');
    player.tap('settings');
    player.wait(50);
    player.tap(shop);
    player.tap('music');
    expect(player.logs.slice(-2)).toEqual([
      'I/LanternIsle: screen: settings',
      'I/LanternIsle: music: off',
    ]);
  });
});

describe('the shop list', () => {
  it('glides after a drag, and comes to rest at its last item', () => {
    const player = visit('Shop');
    expect(player.labels()).not.toContain('Star Compass');
    player.drag([[at(300, 1000), at(300, 500)]]);
    const released = player.centreOf('Silk Fan').y;
    player.wait(400);
    expect(player.centreOf('Silk Fan').y).toBeLessThan(released);
    expect(player.labels()).toContain('Star Compass');
    player.screenshot();
    expect(player.wait(100)).toBe(false);
  });

  it('presses no button that a drag starts on, or that has slid under the title', () => {
    const player = visit('Shop');
    const price = player.centreOf('100');
    player.drag([[price, at(price.x, 100)]], 2000);
    player.tap(at(price.x, 100));
    expect(player.labels()).toContain('Night Market');
  });
});

describe('the map', () => {
  it('follows one finger', () => {
    const player = visit('Map');
    const { x, y } = player.centreOf('Home');
    player.drag([[at(300, 600), at(400, 550)]]);
    expect(player.centreOf('Home')).toEqual(at(x + 100, y - 50));
    expect(player.labels()).toContain('Zoom 100%');
  });

  it.each([
    [200, 'Zoom 200%'],
    [75, 'Zoom 75%'],
    [340, 'Zoom 250%'],
    [0, 'Zoom 50%'],
  ])('zooms as fingers go from 100 to %i px off centre', (reach, zoom) => {
    const player = visit('Map');
    player.drag([
      [at(260, 640), at(360 - reach, 640)],
      [at(460, 640), at(360 + reach, 640)],
    ]);
    expect(player.labels()).toContain(zoom);
  });
});

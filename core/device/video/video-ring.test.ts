import { describe, expect, it } from 'vitest';
import { VideoRing } from './video-ring.ts';

const config = (id) => ({
  kind: 'config',
  data: Uint8Array.of(id),
  size: { width: id, height: 1 },
});

/** A picture a second, named by its second, with a key frame every `keyEvery`. */
function feed(ring, from, to, keyEvery = 2) {
  for (let second = from; second < to; second++) {
    const kind = (second - from) % keyEvery === 0 ? 'key' : 'delta';
    ring.add({ kind, data: Uint8Array.of(second) }, second * 1000);
  }
}

function ringOf(from, to, keepMs = 60_000) {
  const ring = new VideoRing(keepMs);
  ring.add(config(1), 0);
  feed(ring, from, to);
  return ring;
}

const summary = (clips) =>
  clips.map(({ pictures, from, to }) => ({
    pictures: pictures.map(({ data }) => data[0]),
    from,
    to,
  }));

describe('a cut', () => {
  it('begins at the key frame before its span', () => {
    expect(summary(ringOf(0, 10).cut(3500, 6500))).toEqual([
      { pictures: [2, 3, 4, 5, 6], from: 2000, to: 6500 },
    ]);
  });

  it('of a screen that has long been still has its last pictures, and is no longer than asked', () => {
    expect(summary(ringOf(0, 4).cut(600_000, 663_000))).toEqual([
      { pictures: [2, 3], from: 600_000, to: 663_000 },
    ]);
  });

  it('is split where the format changes, and not where the same one starts again', () => {
    const ring = ringOf(0, 2);
    ring.add(config(1), 2000);
    feed(ring, 2, 4);
    ring.add(config(2), 4000);
    feed(ring, 4, 5);
    expect(summary(ring.cut(0, 9000))).toEqual([
      { pictures: [0, 1, 2, 3], from: 0, to: 4000 },
      { pictures: [4], from: 4000, to: 9000 },
    ]);
  });

  it('ends where the source did, rather than show a frozen picture', () => {
    const ring = ringOf(0, 2);
    ring.end(2500);
    expect(ring.cut(0, 9000)).toMatchObject([{ to: 2500 }]);
    expect(ring.cut(3000, 9000)).toEqual([]);
  });
});

it('forgets what is older than it keeps', () => {
  expect(ringOf(0, 100, 5000).cut(0, Infinity)[0].from).toBe(94_000);
});

it("times pictures by the encoder's clock, so a late burst is no stutter", () => {
  const ring = ringOf(0, 0);
  for (const [index, arrivedAt] of [5000, 5290, 5291, 5300].entries()) {
    const ptsMicros = BigInt(index * 100_000);
    ring.add({ kind: index ? 'delta' : 'key', data: Uint8Array.of(0), ptsMicros }, arrivedAt);
  }
  expect(ring.cut(0, 9000)[0].pictures.map(({ at }) => at)).toEqual([5000, 5100, 5200, 5300]);
});

import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { SESSION, writeReplay } from '../../testing/sample-replay.ts';
import { loadReplayApp } from './replay.ts';
import { loadSession } from './session.ts';

const json = (changes) => JSON.stringify({ ...SESSION, ...changes });
const annotated = `// 录像\r\n${JSON.stringify(SESSION, null, 2).replaceAll('\n', '\r\n')}`;

it('holds the last frame of a stage until a tap in its box', async () => {
  const player = (await loadReplayApp(await writeReplay())).app.start();
  const colourAt = (now) => {
    player.update(now);
    return player.recording.show(now).pixels.toString('hex', 0, 4);
  };
  const drag = (from, to, now) => {
    player.touch({ phase: 'down', id: 0, x: from, y: 120 }, now);
    player.touch({ phase: 'up', id: 0, x: to, y: 120 }, now);
  };

  expect([5000, 5199, 5200, 9000].map(colourAt)).toEqual([
    'ff0000ff',
    'ff0000ff',
    '00ff00ff',
    '00ff00ff',
  ]);
  drag(99, 99, 9000);
  drag(110, 190, 9000);
  expect(colourAt(9000)).toBe('00ff00ff');
  drag(200, 200, 9000);
  expect(colourAt(9000)).toBe('0000ffff');
});

it.each([
  ['comments and CRLF', annotated],
  ['a BOM', `\ufeff${annotated}`],
  ['UTF-16', Buffer.from(`\ufeff${annotated}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${annotated}`, 'utf16le').swap16()],
  ['a version', json({ schema_version: 1 })],
])('reads a file with %s', async (_, content) => {
  const { size, stages } = await loadSession(await writeReplay(content));
  expect(size).toEqual({ width: 320, height: 240 });
  expect(stages.map((stage) => stage.pictures.length)).toEqual([2, 1, 1]);
});

it.each([
  ['{\n"frame_ms": 1\n"stages": []}', /session\.json is not valid JSON \(comma expected\).*line 3/],
  [json({ schema_version: 2 }), /schema_version 2.*update Playproof/],
  [json({ stages: [{ frames: [] }] }), /mend stages\.0\.frames/],
  [json({ stages: [{ frames: ['red.png'], tap: [9, 9, 1, 1] }] }), /mend stages\.0\.tap/],
  [json({ stages: [{ frames: ['red.png'] }, { frames: ['red.png'] }] }), /past stages\.0/],
  [json({ stages: [{ frames: ['none.png'] }] }), /frame none\.png .* missing/],
  [json({ stages: [{ frames: ['session.json'] }] }), /not an image/],
])('refuses %s', async (content, message) => {
  await expect(loadSession(await writeReplay(content))).rejects.toThrow(message);
});

it('takes grey and transparent frames, and refuses one of another size', async () => {
  const file = await writeReplay();
  const image = (width) =>
    sharp({ create: { width, height: 240, channels: 4, background: '#fff8' } });
  await image(320)
    .toColourspace('b-w')
    .toFile(join(dirname(file), 'red.png'));
  const { pixels } = (await loadSession(file)).stages[0].pictures[0];
  expect([pixels.length, pixels[3]]).toEqual([320 * 240 * 4, 255]);

  await image(300).toFile(join(dirname(file), 'blue.png'));
  await expect(loadSession(file)).rejects.toThrow(/blue\.png .* not 320x240/);
});

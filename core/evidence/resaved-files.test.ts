import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { readNodeFrames } from './node-frames.ts';
import { readDeviceLog } from './timeline/device-log.ts';
import { openTimeline } from './timeline/stored-timeline.ts';

describe.each([
  ['CRLF and a byte order mark', (lines) => `\ufeff${lines.join('\r\n')}\r\n`],
  ['lone CRs', (lines) => `${lines.join('\r')}\r`],
  ['no last line end', (lines) => lines.join('\n')],
  ['trailing spaces', (lines) => `${lines.join(' \n')} \n`],
  ['a note on top', (lines) => `// From Friday\n${lines.join('\n')}\n`],
])('saved again with %s', (_, save) => {
  it('the index of frames is read whole', async () => {
    const frame = { node: '商店', t: 5, anchor: 'a', file: 'frames/001.jpg' };
    const lines = [{ schema_version: 1, task: 't', params: {} }, frame].map((each) =>
      JSON.stringify(each),
    );
    const folder = scratchFolder({ 'frames/index.jsonl': save(lines) });
    expect((await readNodeFrames(folder, 't')).frames).toEqual([frame]);
  });

  it("the device's log is read whole, also without its heading", async () => {
    const lines = ['0.100 1.000 7 7 I Game: first', '0.200 2.000 7 7 I Game: a\rb'];
    const read = await readDeviceLog(scratchFolder({ 'logcat.log': save(lines) }), 0);
    expect(read.map(({ message }) => message)).toEqual(['first', 'a\rb']);
  });
});

it('a timeline that is damaged is not said to be gone', async () => {
  await expect(openTimeline(scratchFolder({ 'timeline.json': '{' }))).rejects.toThrow(
    'timeline.json is damaged',
  );
});

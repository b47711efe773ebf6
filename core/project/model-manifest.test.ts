import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { readManifest, recordModel } from './model-manifest.ts';

describe('models.json', () => {
  it('keeps what it does not know, and counts versions in their own style', async () => {
    const folder = scratchFolder({
      'models.json': { _owner: 'QA', 'a.onnx': { version: 'v9', notes: 'night', date: 'then' } },
    });
    await recordModel(folder, 'a.onnx', { date: 'now' });
    await recordModel(folder, 'b.onnx', {});
    await recordModel(folder, 'b.onnx', {});
    expect((await readManifest(folder)).entries).toEqual({
      _owner: 'QA',
      'a.onnx': { version: 'v10', notes: 'night', date: 'now' },
      'b.onnx': { version: 2 },
    });
  });

  it('keeps comments', async () => {
    const folder = scratchFolder({
      'models.json': '{\n  // for the night build\n  "a.onnx": {}\n}\n',
    });
    await recordModel(folder, 'b.onnx', { classes: ['coin'] });
    expect(readFileSync(join(folder, 'models.json'), 'utf8')).toContain('// for the night build');
    expect((await readManifest(folder)).entries['b.onnx']).toEqual({
      version: 1,
      classes: ['coin'],
    });
  });

  it.each(['{"a.onnx": ', '[]'])('leaves %j alone, and says what to add', async (text) => {
    const folder = scratchFolder({ 'models.json': text });
    const fault = await recordModel(folder, 'a.onnx', {});
    expect(fault).toMatch(/models.json[^]*add "a.onnx": {"version":1}/);
    expect(readFileSync(join(folder, 'models.json'), 'utf8')).toBe(text);
  });
});

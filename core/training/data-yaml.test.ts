import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { formatDataYaml, readDataYaml } from './data-yaml.ts';

const FOLDERS = { 'a/keep': '', 'b/keep': '' };

describe('data.yaml', () => {
  it.each([
    'train: a\nval: b\nnames: [coin, 7]',
    '\ufeffpath: /moved/away\r\ntrain: a\r\nval: b\r\nnc: 2\r\nnames:\r\n  1: "7"\r\n  0: coin',
    'train: ../a\nval: ../b\ntest:\nnames: [coin, "7"]\nroboflow: {version: 1}',
  ])('reads %j', async (text) => {
    const root = scratchFolder({ ...FOLDERS, 'data.yaml': text });
    const folders = { train: join(root, 'a'), val: join(root, 'b') };
    expect(await readDataYaml(root)).toEqual({ ...folders, names: ['coin', '7'] });
  });

  it.each([
    ['train: a\nval: b\nnames: {0: x, 2: y}', /data.yaml:3.*without a gap/],
    ['train: a\nval: b\nnames: [x, x]', /data.yaml:3.*repeat/],
    ['train: a\nval: b\nnames: [x, no]', /data.yaml:3.*in quotes/],
    ['train: a\nval: c\nnames: [x]', /data.yaml:2.*There is no folder/],
    ['train: a\nnames: [x]', /"val" is missing/],
    ['train: [a', /Not valid YAML/],
  ])('refuses %j', async (text, why) => {
    const root = scratchFolder({ ...FOLDERS, 'data.yaml': text });
    await expect(readDataYaml(root)).rejects.toThrow(why);
  });

  it('writes a plain map of names, as Ultralytics reads it', () => {
    expect(formatDataYaml({ train: 'a', val: 'b', names: ['金币', 'no'] })).toBe(
      'train: a\nval: b\nnames:\n  0: 金币\n  1: "no"\n',
    );
  });

  it('reads back any names that it writes', async () => {
    const root = scratchFolder(FOLDERS);
    const name = fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom('on', '010', '~', '1:30'));
    const property = fc.asyncProperty(fc.uniqueArray(name, { minLength: 1 }), async (names) => {
      writeFileSync(join(root, 'data.yaml'), formatDataYaml({ train: 'a', val: 'b', names }));
      expect((await readDataYaml(root)).names).toEqual(names);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

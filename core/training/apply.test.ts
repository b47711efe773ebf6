import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratchProject } from '../../testing/authoring.ts';

const COIN = '0 0.100000 0.100000 0.200000 0.200000\n';
const GEM = '1 0.500000 0.500000 0.200000 0.200000\n';
const box = { label: 'coin', score: 0.9, bbox: [0, 0, 20, 40] };
const frames = ['a', 'b', 'c'].map((name) => ({
  name,
  width: 100,
  height: 200,
  boxes: [box, box],
}));

async function annotated() {
  const project = await scratchProject({
    'summary.json': { model: 'default', conf: 0.15, classes: ['coin', 'gem'], frames },
    ...Object.fromEntries(frames.map(({ name }) => [`labels/${name}.txt`, COIN + GEM])),
  });
  const file = join(project.root, 'edits.json');
  const apply = (edits) => {
    writeFileSync(file, typeof edits === 'string' ? edits : JSON.stringify(edits));
    return project.call('train.apply', { edits: file, out: project.root });
  };
  return { ...project, apply, final: (name) => project.text(`labels_final/${name}.txt`) };
}

describe('train.apply', () => {
  it('replaces and drops boxes, and lets EDITS win', async () => {
    const { apply, final } = await annotated();
    const boxes = [
      ['key', 50, 100, 150, 300],
      [1, 40, 80, 60, 120],
      [0, 5, 5, 6, 50],
    ];
    const result = await apply({
      NEW_CLASSES: ['key'],
      EDITS: { 'a.png': boxes },
      DROP: { a: [0], b: [0] },
    });
    expect(['a', 'b', 'c'].map(final)).toEqual([
      `2 0.750000 0.750000 0.500000 0.500000\n${GEM}`,
      GEM,
      COIN + GEM,
    ]);
    expect(result).toMatchObject({ frames: 3, changed: 2, boxes: 5, new_classes: ['key'] });
    expect(result.warnings).toEqual([expect.stringContaining('under 2 pixels')]);
  });

  it.each([
    ['{"edits": {}}', /"edits" has no meaning/],
    ['{"EDITS": {"z": []}}', /no frame "z"/],
    ['{"EDITS": {"a": [],\n"a": []}}', /edits.json:2.*twice/],
    ['{"EDITS": {"a": [], "a.png": []}}', /twice/],
    ['{"EDITS": {"a": [["coins", 0, 0, 9, 9]]}}', /no class "coins".*"coin"/],
    ['{"EDITS": {"a": [[2, 0, 0, 9, 9]]}}', /no class 2.*NEW_CLASSES/],
    ['{"EDITS": {"a": [[0, 50, 50, 9, 9]]}}', /two corners/],
    ['{"EDITS": {"a": [[0, 0, 9, 9]]}}', /must be a box/],
    ['{"DROP": {"b": [2]}}', /no box 2: it has those from 0 to 1/],
    ['EDITS = {}', /Not valid JSON/],
  ])('refuses %j, and writes nothing', async (text, why) => {
    const { apply, root } = await annotated();
    await expect(apply(text)).rejects.toThrow(why);
    expect(existsSync(join(root, 'labels_final'))).toBe(false);
  });

  it('either takes a table or says where it is wrong, whatever is in it', async () => {
    const { apply } = await annotated();
    const item = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.array(fc.nat(3), { maxLength: 6 }));
    const table = fc.dictionary(fc.constantFrom('a', 'b.jpg', '__proto__'), fc.array(item));
    const property = fc.asyncProperty(table, table, async (EDITS, DROP) => {
      const outcome = await apply({ EDITS, DROP }).then(({ labels }) => labels, String);
      expect(outcome).toMatch(/labels_final$|^PlayproofError: .*edits.json:1:\d+/);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

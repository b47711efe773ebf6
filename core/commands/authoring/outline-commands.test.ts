import { expect, it } from 'vitest';
import { scratchProject } from '../../../testing/authoring.ts';

const NODE = '"recognition": {"type": "always"}, "action": {"type": "none"}';
const taskWith = (a, b, c, lost) =>
  [
    '{"entry": "A", "nodes": {',
    '  "A": {',
    '    // It stays.',
    `    ${a}${NODE}, "next": ["C", "B"], "calls": ["C"]`,
    '  },',
    `  "B": { ${b}${NODE}, "on_timeout": "Lost" },`,
    `  "C": { ${c}${NODE}, "finding": "Odd" },`,
    `  "Lost": { ${lost[0]}${NODE} },`,
    `  "Unused": { ${lost[1]}${NODE} }`,
    '}}',
  ].join('\r\n');
const FILE = 'task_definitions/t.json';

it('outlines a task in step order', async () => {
  const { call } = await scratchProject({ [FILE]: taskWith('', '', '', ['', '']) });
  expect((await call('task.outline', { task: 't' })).outline.split('\n')).toEqual([
    "t: 5 nodes, from 'A'",
    '1 A: anything, none → 1.1 and back, 2',
    '  1.1 C: anything, none [finding: warning]',
    '2 B: anything, none (timeout → 2.1)',
    '  2.1 Lost: anything, none',
    '? Unused: anything, none',
  ]);
});

it('writes step numbers first, and changes nothing else', async () => {
  const step = (label) => `"step": "${label}", `;
  const { call, text } = await scratchProject({ [FILE]: taskWith('', step(9), '', ['', step(3)]) });
  const numbered = taskWith('"step": "1",\r\n    ', step(2), step(1.1), [step(2.1), '']);
  await call('task.renumber', { task: 't' });
  expect(text(FILE)).toBe(numbered);
  await call('task.renumber', { task: 't' });
  expect(text(FILE)).toBe(numbered);
});

it('numbers what a save before it wrote, and counts only the nodes that get a number', async () => {
  const { call } = await scratchProject({
    [FILE]: taskWith('', '', '', ['', '']),
    'task_definitions/common/end.json': `{"nodes": {"End": {${NODE}}}}`,
  });
  const nodes = `"A": {${NODE}, "next": ["End"]}, "Unused": {${NODE}}`;
  const text = `{"entry": "A", "includes": ["common/end.json"], "nodes": {${nodes}}}`;
  const [, { count }] = await Promise.all([
    call('task.save', { name: 't', text }),
    call('task.renumber', { task: 't' }),
  ]);
  expect(count).toBe(1);
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NODE } from '../../testing/assembly.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { openProject } from './project.ts';
import { TaskStore } from './task-store.ts';
import { ProjectAssets } from './project-assets.ts';

async function storeWith(task, others = {}) {
  const root = scratchFolder({
    'task_definitions/任务.json': task,
    'task_definitions/common/f.json': { nodes: { A: NODE } },
    'outside.json': { nodes: { A: NODE } },
    ...others,
  });
  const project = await openProject(root);
  return new TaskStore(project, new ProjectAssets(project));
}

it('lists tasks, and finds one by name or path', async () => {
  const others = { 'task_definitions/.hidden.json': '', 'task_definitions/folder.json/x': '' };
  const store = await storeWith({ entry: 'A', includes: ['common\\f.json'] }, others);
  expect(store.names()).toEqual(['任务']);
  expect(store.find('task_definitions/任务.json')).toBe(store.find('任务'));
  expect(() => store.find('任务二')).toThrow('Did you mean "任务"?');
  expect(await store.check('任务')).toMatchObject({ task: { name: '任务' }, problems: [] });
});

it.each([
  [['/common/f.json'], 'must be a relative path'],
  [['C:\\f.json'], 'must be a relative path'],
  [['../outside.json'], 'stays inside'],
  [['common/g.json'], 'does not exist'],
  [['common/f.json', './common/f.json'], 'listed twice'],
])('refuses the includes %j', async (includes, message) => {
  const store = await storeWith({ entry: 'A', includes });
  expect((await store.check('任务')).problems).toMatchObject([
    { severity: 'error', line: 3 + includes.length, message: expect.stringContaining(message) },
  ]);
});

it('answers any bytes with an error that has a place', async () => {
  const store = await storeWith('');
  const file = join(scratchFolder(), 'any.json');
  const tokens = fc.constantFrom(...'{}[]:,"\\/*\n1'.split(''), '"nodes"', '"entry"', 'null');
  const content = fc.oneof(fc.uint8Array(), fc.string({ unit: tokens }), fc.json());
  const property = fc.asyncProperty(content, async (bytes) => {
    writeFileSync(file, bytes);
    const error = expect.objectContaining({ severity: 'error', file, line: expect.any(Number) });
    expect((await store.load(file)).problems).toContainEqual(error);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

it('suggests a missing include, and reports what does not depend on it', async () => {
  const nodes = { B: { ...NODE, next: ['A'] }, C: { ...NODE, timeout_ms: 'long' } };
  const store = await storeWith({ entry: 'A', includes: ['common/ff.json'], nodes });
  expect((await store.check('任务')).problems).toMatchObject([
    { message: expect.stringContaining('Did you mean "f.json"?') },
    { path: 'nodes.C.timeout_ms' },
  ]);
});

it('says how many tasks it does not list, and knows a suite by its name', async () => {
  const tasks = Array.from({ length: 12 }, (_, at) => [`task_definitions/t${at}.json`, '']);
  const suite = { 'task_definitions/suites/nightly.json': '' };
  const store = await storeWith('', { ...Object.fromEntries(tasks), ...suite });
  expect(() => store.find('nonesuch')).toThrow('t7 and 3 more.');
  expect(() => store.find('nightly')).toThrow('"playproof suite"');
});

it('tells a folder from a file that is missing', async () => {
  const store = await storeWith({ entry: 'A' });
  expect(() => store.find(store.project.root)).toThrow(/is a folder.*--project/);
});

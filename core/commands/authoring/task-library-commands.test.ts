import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchProject, taskText } from '../../../testing/authoring.ts';

const TEXT = taskText();
const draft = { text: '{ half', base_text: TEXT };
const layout: [string, number, number][] = [['A', 10, 20]];

async function projectWithShop() {
  const project = await scratchProject({ 'task_definitions/shop.json': TEXT });
  await project.call('layout.save', { name: 'shop', positions: layout });
  await project.call('draft.save', { name: 'shop', draft });
  return project;
}

it('makes a valid task in an empty project', async () => {
  const { call, text } = await scratchProject();
  await call('task.create', { name: '每日 任务', screen: [720, 1280] });
  expect(JSON.parse(text('task_definitions/每日 任务.json'))).toEqual({
    schema_version: 1,
    entry: 'Start',
    screen: [720, 1280],
    nodes: { Start: { recognition: { type: 'always' }, action: { type: 'none' } } },
  });
  const { problems } = await call('task.check', {});
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
});

it('never takes a name in use, whatever its case', async () => {
  const { call } = await projectWithShop();
  await call('task.create', { name: 'mail' });
  const clash = /already a task "shop"/;
  await expect(call('task.create', { name: 'SHOP' })).rejects.toThrow(clash);
  await expect(call('task.rename', { name: 'mail', to: 'shop' })).rejects.toThrow(clash);
  await expect(call('task.duplicate', { name: 'mail', to: 'Shop' })).rejects.toThrow(clash);
  expect(await call('task.read', { name: 'shop' })).toMatchObject({ text: TEXT, layout, draft });
});

it('duplicates the saved text and the layout', async () => {
  const { call } = await projectWithShop();
  expect(await call('task.duplicate', { name: 'shop' })).toEqual({ name: 'shop-2' });
  const copy = await call('task.read', { name: 'shop-2' });
  expect(copy).toMatchObject({ text: TEXT, layout, draft: null });
});

it.each(['store', 'Shop'])('renames to %s, with the layout and the draft', async (to) => {
  const { call } = await projectWithShop();
  await call('task.rename', { name: 'shop', to });
  expect(await call('task.list', {})).toEqual({ tasks: [to] });
  expect(await call('task.read', { name: to })).toMatchObject({ text: TEXT, layout, draft });
});

it('restores a deleted task whole, beside one that has taken its name', async () => {
  const { call } = await projectWithShop();
  const { id } = await call('task.delete', { name: 'shop' });
  expect(await call('task.deleted', {})).toMatchObject({ deleted: [{ id, name: 'shop' }] });
  await call('task.create', { name: 'shop' });
  expect(await call('task.read', { name: 'shop' })).toMatchObject({ layout: [], draft: null });

  expect(await call('task.restore', { id })).toEqual({ name: 'shop-2' });
  expect(await call('task.read', { name: 'shop-2' })).toMatchObject({ text: TEXT, layout, draft });
  expect(await call('task.deleted', {})).toEqual({ deleted: [] });
  await expect(call('task.restore', { id })).rejects.toThrow(/restored already/);
});

it('keeps a task that cannot be put in the trash', async () => {
  const files = { 'task_definitions/shop.json': TEXT, '.trash': 'a file in the way' };
  const { call } = await scratchProject(files);
  await expect(call('task.delete', { name: 'shop' })).rejects.toThrow(/Cannot write/);
  expect(await call('task.list', {})).toEqual({ tasks: ['shop'] });
});

describe('a task that suites list', () => {
  const SUITE = 'task_definitions/suites/nightly.json';
  const suite = (name) => `{
    "cases": [
      "${name}", // First
      { "task": "${name}.json", "params": { "task": "shop" } },
      "shopping"
    ],
    "resume_after": "shop",
    "full_boot_cases": ["${name}"]
  }`;
  const listedIn = (text) =>
    scratchProject({
      'task_definitions/shop.json': TEXT,
      [SUITE]: text,
      'task_definitions/suites/other.json': '{ "cases": ["mail"',
    });

  it('is renamed in them and in their drafts, and names them when it is deleted', async () => {
    const { call, text, root } = await listedIn(suite('shop'));
    const unsaved = (name) => ({ text: `// Mine\n${suite(name)}`, base_text: suite(name) });
    await call('draft.save', { kind: 'suite', name: 'nightly', draft: unsaved('shop') });
    const { rewritten } = await call('task.rename', { name: 'shop', to: 'store' });
    expect([rewritten, text(SUITE)]).toEqual([[join(root, SUITE)], suite('store')]);
    expect((await call('suite.read', { name: 'nightly' })).draft).toEqual(unsaved('store'));
    expect((await call('task.delete', { name: 'store' })).suites).toEqual(['nightly']);
  });

  it('keeps its name while one of them does not parse', async () => {
    const { call } = await listedIn(suite('shop').slice(0, -1));
    await expect(call('task.rename', { name: 'shop', to: 'store' })).rejects.toThrow(
      'mended first',
    );
    expect((await call('task.list', {})).tasks).toEqual(['shop']);
  });
});

import { expect, it } from 'vitest';
import { scratchProject, taskText } from '../../../testing/authoring.ts';

const TEXT = '# 设置\r\ntap “设置”\r\nback\r\n';

it('keeps a recipe whole through a copy, a rename, a renumbering and the trash', async () => {
  const { call, text } = await scratchProject({ 'task_definitions/a.recipe': TEXT });
  await call('task.duplicate', { name: 'a' });
  await call('task.rename', { name: 'a-2', to: 'b' });
  await expect(call('task.renumber', { task: 'b' })).rejects.toThrow('is a recipe');
  const { id } = await call('task.delete', { name: 'b' });
  await call('task.restore', { id });
  await call('task.create', { name: 'c', recipe: true, package: 'a.game' });

  expect(text('task_definitions/b.recipe')).toBe(TEXT);
  expect(await call('task.check', {})).toMatchObject({ problems: [], checked: ['a', 'b', 'c'] });
  await expect(call('task.save', { name: 'b', text: 'tapp x' })).rejects.toThrow('b.recipe:1:1');
});

it('loads a UTF-16 text file by its path', async () => {
  const { call } = await scratchProject({ '步骤 1.txt': Buffer.from(`\ufeff${TEXT}`, 'utf16le') });
  const { outline } = await call('task.outline', { task: '步骤 1.txt' });
  expect(outline).toContain('1 tap "设置": text "设置", click → 2');
});

it('does not choose between a task and a recipe of one name', async () => {
  const { call } = await scratchProject({
    'task_definitions/a.recipe': TEXT,
    'task_definitions/a.json': taskText(),
  });
  expect((await call('task.check', {})).problems).toMatchObject([
    { message: expect.stringMatching('is both') },
  ]);
});

it('lets a suite list a recipe, which has none of its shared nodes', async () => {
  const { call } = await scratchProject({
    'task_definitions/a.recipe': TEXT,
    'task_definitions/suites/s.json': {
      cases: ['a'],
      resume_after: 'A',
      case_entry: 'B',
      landing: null,
    },
  });
  expect((await call('task.check', {})).problems).toEqual([]);
});

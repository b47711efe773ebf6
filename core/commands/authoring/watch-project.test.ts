import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchProject, stripedPng, taskText } from '../../../testing/authoring.ts';
import { writeAtomically } from '../../base/files.ts';
import { createRunFolder } from '../../evidence/run-folder.ts';

it('tells of changes in folders that did not exist when it began', async () => {
  const { call, root } = await scratchProject();
  const updates: unknown[] = [];
  const stop = new AbortController();
  const watching = call(
    'project.watch',
    {},
    {
      signal: stop.signal,
      report: (progress) => updates.push(progress.kind === 'update' && progress.update),
    },
  );
  const arrival = async (changed: string | null, tasks: string[]) => {
    await expect
      .poll(() => updates, { timeout: 10_000 })
      .toContainEqual({ changed, tasks, recipes: [], suites: [] });
    updates.length = 0;
  };

  await arrival(null, []);
  await writeAtomically(join(root, 'task_definitions/shop.json'), taskText());
  await arrival('tasks', ['shop']);
  await writeAtomically(join(root, 'task_definitions/common/boot.json'), '{}');
  await arrival('tasks', ['shop']);
  await writeAtomically(join(root, 'assets/templates/gear.png'), await stripedPng());
  await arrival('templates', ['shop']);
  const run = createRunFolder(join(root, 'outputs/findings'), 'pixel', new Date());
  await arrival('runs', ['shop']);
  await writeAtomically(join(run.path, 'report.json'), '{}');
  await arrival('runs', ['shop']);
  await call('task.delete', { name: 'shop' });
  await arrival('tasks', []);

  stop.abort(new Error('cancelled'));
  await expect(watching).rejects.toThrow('cancelled');
});

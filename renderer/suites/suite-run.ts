import { create } from 'zustand';
import type { SuiteStatus } from '../../core/commands/suites/background-suite.ts';
import type { InputOf } from '../../core/commands/table.ts';
import { call, watch } from '../backend/client.ts';
import { useDevice } from '../state/device.ts';
import { isDirty, useEditor } from '../state/editor.ts';
import { useLayout } from '../state/layout.ts';
import { useRun } from '../state/run.ts';
import { saveTask } from '../state/task-files.ts';
import { useSuite } from './suite-editor.ts';
import { followSuiteFiles, saveSuite } from './suite-files.ts';

/** The latest suite that was run. Null before any. */
export const useSuiteRun = create<{ status: SuiteStatus | null }>(() => ({ status: null }));

/** Whether the latest run is a suite on several devices, whose steps only the wall shows. */
export function useIsPoolShown(): boolean {
  const isSuite = useRun(({ status }) => Boolean(status?.suite));
  return useSuiteRun(({ status }) => Boolean(status?.pool)) && isSuite;
}

export async function startSuite(): Promise<void> {
  const { id } = useDevice.getState();
  if (id !== null) await startSuiteOn({ device_id: id });
}

/** Saves the open suite, and the open task if that is one of its cases, and runs it. */
export async function startSuiteOn(
  where: Pick<InputOf<'suite.start'>, 'device_id' | 'devices' | 'each'>,
): Promise<void> {
  const { name, inspection } = useSuite.getState();
  if (name === null) return;
  const task = useEditor.getState();
  const needsTask = isDirty(task) && inspection.tasks.some((each) => each.name === task.name);
  if ((needsTask && !(await saveTask())) || !(await saveSuite())) return;
  useLayout.setState({ bottom: 'timeline' });
  await call('suite.start', { suite: name, ...where });
}

export function followSuites(): void {
  followSuiteFiles();
  watch('suite.watch', {}, (status) => useSuiteRun.setState({ status }));
}

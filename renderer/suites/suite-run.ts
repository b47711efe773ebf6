import { create } from 'zustand';
import type { SuiteStatus } from '../../core/commands/suites/background-suite.ts';
import { call, watch } from '../backend/client.ts';
import { useDevice } from '../state/device.ts';
import { isDirty, useEditor } from '../state/editor.ts';
import { useLayout } from '../state/layout.ts';
import { saveTask } from '../state/task-files.ts';
import { useSuite } from './suite-editor.ts';
import { followSuiteFiles, saveSuite } from './suite-files.ts';

/** The latest suite that was run. Null before any. */
export const useSuiteRun = create<{ status: SuiteStatus | null }>(() => ({ status: null }));

/** Saves the open suite, and the open task if that is one of its cases, and runs it. */
export async function startSuite(): Promise<void> {
  const { name, inspection } = useSuite.getState();
  const { id } = useDevice.getState();
  if (name === null || id === null) return;
  const task = useEditor.getState();
  const needsTask = isDirty(task) && inspection.tasks.some((each) => each.name === task.name);
  if ((needsTask && !(await saveTask())) || !(await saveSuite())) return;
  useLayout.setState({ bottom: 'timeline' });
  await call('suite.start', { suite: name, device_id: id });
}

export function followSuites(): void {
  followSuiteFiles();
  watch('suite.watch', {}, (status) => useSuiteRun.setState({ status }));
}

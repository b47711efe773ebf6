import { useShallow } from 'zustand/react/shallow';
import { redo, undo } from '../state/editing.ts';
import { isDirty, useEditor } from '../state/editor.ts';
import { startRun } from '../state/run.ts';
import { saveTask } from '../state/task-files.ts';
import { redoSuite, undoSuite, useIsSuiteShown, useSuite } from '../suites/suite-editor.ts';
import { saveSuite } from '../suites/suite-files.ts';
import { startSuite } from '../suites/suite-run.ts';

/** What the top bar names, saves and runs: the suite while that shows, and else the open task. */
export interface Subject {
  isSuite: boolean;
  name: string | null;
  dirty: boolean;
  canUndo: boolean;
  canRedo: boolean;
  save: () => Promise<unknown>;
  undo: () => void;
  redo: () => void;
  start: () => Promise<void>;
}

export function useSubject(): Subject {
  const task = useEditor(
    useShallow((editor) => ({
      name: editor.name,
      dirty: isDirty(editor),
      canUndo: editor.past.length > 0,
      canRedo: editor.future.length > 0,
    })),
  );
  const suite = useSuite(
    useShallow(({ name, text, saved, past, future }) => ({
      name,
      dirty: text !== saved.text,
      canUndo: past.length > 0,
      canRedo: future.length > 0,
    })),
  );
  return useIsSuiteShown()
    ? {
        ...suite,
        isSuite: true,
        save: saveSuite,
        undo: undoSuite,
        redo: redoSuite,
        start: startSuite,
      }
    : { ...task, isSuite: false, save: saveTask, undo, redo, start: startRun };
}

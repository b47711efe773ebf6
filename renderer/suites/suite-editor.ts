import { useMemo } from 'react';
import { create } from 'zustand';
import type { OutputOf } from '../../core/commands/table.ts';
import type { TextEdit } from '../../core/model/edit/json-edit.ts';
import { JsonDocument } from '../../core/model/json-document.ts';
import type { Slot } from '../inspector/slot.ts';
import type { EditOptions } from '../state/editing.ts';
import type { OnDisk } from '../state/editor.ts';
import { useLayout } from '../state/layout.ts';

/** The open suite. As with a task, its text is the one truth, and the forms are views of it. */
export interface SuiteEditor {
  name: string | null;
  file: string;
  text: string;
  /** What the changes were made to. */
  saved: OnDisk;
  /** What somebody else has saved since, while there are changes here. */
  conflict: OnDisk | null;
  past: string[];
  future: string[];
  /** The backend's word on the text. It lags a moment behind. */
  inspection: OutputOf<'suite.inspect'>;
}

export const NO_SUITE: SuiteEditor = {
  name: null,
  file: '',
  text: '',
  saved: { text: '', version: '' },
  conflict: null,
  past: [],
  future: [],
  inspection: { problems: [], shared_nodes: [], tasks: [] },
};

export const useSuite = create<SuiteEditor>(() => NO_SUITE);

export function useIsSuiteShown(): boolean {
  return useLayout(({ subject }) => subject === 'suite');
}

/** The whole of the suite, for the inspector's controls. Its value is undefined if it does not parse. */
export function useSuiteSlot(): Slot {
  const { file, text, inspection } = useSuite();
  return useMemo(() => {
    const document = JsonDocument.parse(file, text);
    const value = document instanceof JsonDocument ? document.value : undefined;
    const problems = inspection.problems.filter((problem) => problem.file === file);
    return { path: [], value, problems, edit: editSuite };
  }, [file, text, inspection]);
}

const UNDO_DEPTH = 200;

/** Edits that share it, as the keystrokes in one field do, undo as one. */
let lastBurst: string | undefined;

export function editSuite(change: TextEdit, { burst }: EditOptions = {}): void {
  const { name, text: before, past } = useSuite.getState();
  const text = change(before);
  if (name === null || text === before) return;
  const continues = burst !== undefined && burst === lastBurst && past.length > 0;
  lastBurst = burst;
  useSuite.setState({
    text,
    past: continues ? past : [...past.slice(1 - UNDO_DEPTH), before],
    future: [],
  });
}

export function undoSuite(): void {
  const { text, past, future } = useSuite.getState();
  const earlier = past.at(-1);
  lastBurst = undefined;
  if (earlier === undefined) return;
  useSuite.setState({ text: earlier, past: past.slice(0, -1), future: [...future, text] });
}

export function redoSuite(): void {
  const { text, past, future } = useSuite.getState();
  const later = future.at(-1);
  lastBurst = undefined;
  if (later === undefined) return;
  useSuite.setState({ text: later, past: [...past, text], future: future.slice(0, -1) });
}

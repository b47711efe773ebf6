import type { TextEdit } from '../../core/model/edit/json-edit.ts';
import { call } from '../backend/client.ts';
import { offerUndo } from '../library/trash.tsx';
import type { OnDisk } from '../state/editor.ts';
import { showTask, useLayout } from '../state/layout.ts';
import { afterResuming, useProject } from '../state/project.ts';
import { attempt } from '../ui/attempt.ts';
import { messages } from '../ui/messages.ts';
import { NO_SUITE, useSuite } from './suite-editor.ts';

const wording = messages({
  deleted: [(name: string) => `Deleted “${name}”.`, (name: string) => `已删除“${name}”。`],
});

/** Checking loads every case, which is too much for each keystroke. */
const INSPECT_AFTER_MS = 150;
const DRAFT_AFTER_MS = 250;

/** The text of the open suite's draft, where this page has written or restored one. */
let storedDraft: string | null = null;

export async function openSuite(name: string): Promise<void> {
  await afterResuming();
  if (useSuite.getState().name !== name) {
    const { file, draft, ...stored } = await call('suite.read', { name });
    const text = draft?.text ?? stored.text;
    const inspection = await call('suite.inspect', { name, text });
    await storeDraft();
    storedDraft = draft?.text ?? null;
    // Whether a draft began from the file as it is now shows by its text.
    const saved = draft ? { text: draft.base_text, version: '' } : stored;
    useSuite.setState({ ...NO_SUITE, name, file, text, saved, inspection });
    takeFromDisk(stored);
  }
  useLayout.setState({ centre: 'suite' });
}

export async function createSuite(name: string): Promise<void> {
  await call('suite.create', { name });
  await openSuite(name);
}

export async function deleteSuite(name: string): Promise<void> {
  await storeDraft();
  const { id } = await call('suite.delete', { name });
  if (useSuite.getState().name === name) closeSuite();
  offerUndo(wording.deleted(name), async () =>
    openSuite((await call('suite.restore', { id })).name),
  );
}

/** Returns whether the file now holds the suite. It rejects where the suite has errors. */
export async function saveSuite(): Promise<boolean> {
  const { name, text, saved: base, conflict } = useSuite.getState();
  if (name === null || conflict) return false;
  if (text === base.text) return true;
  const outcome = await call('suite.save', { name, text, base_version: base.version });
  const stored = { text: outcome.text, version: outcome.version };
  const now = useSuite.getState();
  if (now.name !== name) return false;
  if (!outcome.saved) {
    takeFromDisk(stored);
    return false;
  }
  // The save may have added a name, but what has been typed since comes first.
  const shown = now.text === text ? stored.text : now.text;
  useSuite.setState({ saved: stored, conflict: null, text: shown });
  return true;
}

export function resolveSuiteConflict(keep: 'mine' | 'theirs'): void {
  const { conflict, text, past } = useSuite.getState();
  if (!conflict) return;
  const theirs = { text: conflict.text, past: [...past, text], future: [] };
  useSuite.setState({ saved: conflict, conflict: null, ...(keep === 'theirs' && theirs) });
}

/** Follows a command that has made this change to the files, and so keeps it from being a conflict. */
export function rewriteSuite(change: TextEdit): void {
  const { text, saved, conflict } = useSuite.getState();
  const [mine, base] = [change(text), change(saved.text)];
  if (mine === text && base === saved.text) return;
  useSuite.setState({ text: mine, saved: { ...saved, text: base }, past: [], future: [] });
  if (conflict) takeFromDisk(conflict);
}

/** Keeps the open suite true to the disk, its problems true to its text, and its changes safe. */
export function followSuiteFiles(): void {
  let pending: ReturnType<typeof setTimeout> | undefined;
  const inspectSoon = (): void => {
    clearTimeout(pending);
    pending = setTimeout(() => attempt(inspect()), INSPECT_AFTER_MS);
  };
  let draftTimer: ReturnType<typeof setTimeout> | undefined;
  const storeDraftSoon = (): void => {
    // Not put off by each change: steady typing must still be saved.
    draftTimer ??= setTimeout(() => {
      draftTimer = undefined;
      attempt(storeDraft());
    }, DRAFT_AFTER_MS);
  };
  useSuite.subscribe((now, before) => {
    if (now.name === null || now.name !== before.name) return;
    if (now.text !== before.text || now.saved.text !== before.saved.text) storeDraftSoon();
    if (now.text !== before.text) inspectSoon();
  });
  addEventListener('beforeunload', (event) => {
    const { text, saved } = useSuite.getState();
    if (text !== saved.text && text !== storedDraft) event.preventDefault();
  });
  useProject.subscribe(({ revisions, suites }, before) => {
    const { name } = useSuite.getState();
    const hasChanged = (kind: keyof typeof revisions): boolean =>
      revisions[kind] !== before.revisions[kind];
    if (name === null || !(hasChanged('tasks') || hasChanged('templates'))) return;
    if (suites.includes(name)) attempt(reload(name).then(inspectSoon));
    else if (before.suites.includes(name)) closeSuite();
  });
}

function closeSuite(): void {
  if (useLayout.getState().subject === 'suite') showTask();
  useSuite.setState(NO_SUITE);
}

async function reload(name: string): Promise<void> {
  const { text, version } = await call('suite.read', { name });
  if (useSuite.getState().name === name) takeFromDisk({ text, version });
}

function takeFromDisk(stored: OnDisk): void {
  const { text, saved } = useSuite.getState();
  if (stored.version === saved.version) return useSuite.setState({ conflict: null });
  if (stored.text === saved.text) return useSuite.setState({ saved: stored, conflict: null });
  const hasOwnChanges = text !== saved.text && text !== stored.text;
  useSuite.setState(
    hasOwnChanges ? { conflict: stored } : { text: stored.text, saved: stored, conflict: null },
  );
}

async function inspect(): Promise<void> {
  const { name, text } = useSuite.getState();
  if (name === null) return;
  const inspection = await call('suite.inspect', { name, text });
  const now = useSuite.getState();
  if (now.name === name && now.text === text) useSuite.setState({ inspection });
}

async function storeDraft(): Promise<void> {
  const { name, text, saved } = useSuite.getState();
  const draft = text === saved.text ? null : { text, base_text: saved.text };
  // A draft that this page did not write is another tab's.
  if (name === null || (!draft && storedDraft === null)) return;
  await call('draft.save', { kind: 'suite', name, draft });
  if (useSuite.getState().name === name) storedDraft = draft?.text ?? null;
}

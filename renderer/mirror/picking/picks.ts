import { toast } from 'sonner';
import { create } from 'zustand';
import { shorten } from '../../../core/model/edit/anchor-names.ts';
import { setValue } from '../../../core/model/edit/json-edit.ts';
import { POST_DELAY_MS } from '../../../core/model/edit/linear-draft.ts';
import { type Box, centerOf, type Point } from '../../../core/model/geometry.ts';
import type { JsonObject } from '../../../core/model/json-value.ts';
import { hasWarning, type Proposal } from '../../../core/model/proposal.ts';
import { Turns } from '../../../core/model/turns.ts';
import { useDevice } from '../../state/device.ts';
import { addStep, edit, focusAnchor } from '../../state/editing.ts';
import { useEditor } from '../../state/editor.ts';
import { attempt } from '../../ui/attempt.ts';
import { messages } from '../../ui/messages.ts';
import { notePlayed } from '../just-played.ts';
import { useMirror } from '../mirror-state.ts';
import type { Shot } from '../picture/shot.ts';
import { viewer } from '../picture/viewer.ts';
import { adoptScreen } from '../task-space.ts';
import { canTouch, tap, typeText } from '../touch/hand.ts';
import { KEYCODE } from '../touch/keycodes.ts';
import { nameOfTyping, typingStep } from '../typing-step.ts';
import { assertEditable, propose, saveAnchor } from './anchors.ts';

export type Place = { kind: 'box'; box: Box } | { kind: 'point'; point: Point };
export type Purpose = 'tap' | 'type' | 'wait' | 'popup' | 'popup-back' | 'bug';

/** Something picked, and not yet added or cancelled. */
export interface Pick {
  shot: Shot;
  place: Place;
  asked: Promise<Proposal>;
  proposal: Proposal | null;
  /** The index of the option in use. */
  chosen: number;
  purpose: Purpose;
  /** Null until the user types one. */
  name: string | null;
  /** What a `type` step enters. */
  typed: string;
}

const text = messages({
  unnamed: ['Image', '图像'],
  wait: [(name: string) => `See ${name}`, (name: string) => `看到${name}`],
  flat: [
    'Not added: that is nearly one flat colour. Pick a part with more detail.',
    '未添加：该区域几乎是纯色。请选取细节更多的部分。',
  ],
  popupAdded: [
    (name: string) => `The popup "${name}" will be dismissed when it shows.`,
    (name: string) => `弹窗“${name}”出现时将被关闭。`,
  ],
  bugAdded: [
    (name: string) => `"${name}" will be reported as a bug if it shows.`,
    (name: string) => `“${name}”出现时将被报告为缺陷。`,
  ],
  bugMessage: [(name: string) => `"${name}" showed`, (name: string) => `出现了“${name}”`],
});

const TAP_RECOGNIZED = { type: 'click', target: 'recognized' };

export const usePick = create<{ pick: Pick | null; adding: number }>(() => ({
  pick: null,
  adding: 0,
}));

export function newPick(shot: Shot, place: Place): Pick {
  const asked = propose(shot, place);
  return { shot, place, asked, proposal: null, chosen: 0, purpose: 'tap', name: null, typed: '' };
}

/** Shows what is proposed for a place, and keeps its picture on show until that is settled. */
export function beginPick(shot: Shot, place: Place): void {
  const pick = newPick(shot, place);
  const isCurrent = (): boolean => usePick.getState().pick?.asked === pick.asked;
  viewer.pause('pick');
  usePick.setState({ pick });
  pick.asked.then(
    (proposal) => isCurrent() && changePick({ proposal }),
    () => {
      if (!isCurrent()) return;
      attempt(pick.asked);
      endPick();
    },
  );
}

export function changePick(change: Partial<Pick>): void {
  usePick.setState(({ pick }) => ({ pick: pick && { ...pick, ...change } }));
}

export function endPick(): void {
  usePick.setState({ pick: null });
  viewer.resume('pick');
}

/** A pick was meant for one task, on one device. Returns a function that stops watching. */
export function endPickOnSwitch(): () => void {
  const stops = [
    useEditor.subscribe(
      ({ name }, before) => before.name !== null && name !== before.name && endPick(),
    ),
    useDevice.subscribe(({ id }, before) => id !== before.id && endPick()),
  ];
  return () => {
    stops.forEach((stop) => stop());
    endPick();
  };
}

export function nameOf({ name, proposal, purpose }: Pick): string {
  const label = shorten(proposal?.label ?? text.unnamed);
  return name?.trim() || (purpose === 'wait' ? text.wait(label) : label);
}

const turns = new Turns();

/** Need not wait for the proposal. Picks are added in the order that they were accepted in. */
export function acceptPick(pick: Pick): void {
  const task = useEditor.getState().name;
  const isOfPhone = useMirror.getState().standIn === null;
  endPick();
  countAdding(1);
  const added = turns.take(async () =>
    add({ ...pick, proposal: await pick.asked }, task, isOfPhone),
  );
  attempt(added.finally(() => countAdding(-1)));
}

function countAdding(change: number): void {
  usePick.setState(({ adding }) => ({ adding: adding + change }));
}

async function add(pick: Pick, task: string | null, isOfPhone: boolean): Promise<void> {
  const option = pick.proposal?.options[pick.chosen];
  if (!option || hasWarning(option, 'flat')) throw new Error(text.flat);
  const name = nameOf(pick);
  assertEditable(task);
  const recognition = await saveAnchor(option, name);
  assertEditable(task);

  switch (pick.purpose) {
    case 'tap':
    case 'type': {
      const typed = pick.purpose === 'type' ? pick.typed.trim() : '';
      // A field takes a moment to get the keyboard.
      const pause = typed && { post_delay_ms: POST_DELAY_MS };
      addStep(name, { recognition, action: TAP_RECOGNIZED, ...pause }, adoptScreen(pick.shot.size));
      if (typed) addStep(nameOfTyping(typed), typingStep(typed));
      if (isOfPhone && canTouch()) await play(centerOf(option.bbox), typed);
      return;
    }
    case 'wait':
      addStep(name, { recognition, action: { type: 'none' } }, adoptScreen(pick.shot.size));
      return;
    case 'popup':
    case 'popup-back': {
      const back = { type: 'key', params: { keycode: KEYCODE.back } };
      const action = pick.purpose === 'popup' ? TAP_RECOGNIZED : back;
      focusAnchor([...append('popups', { name, recognition, action }, pick), 'recognition']);
      toast.success(text.popupAdded(name));
      return;
    }
    case 'bug':
      focusAnchor(append('watchdogs', { ...recognition, message: text.bugMessage(name) }, pick));
      toast.success(text.bugAdded(name));
  }
}

/** The game moves on as it will in a run, ready for the next pick. */
async function play(point: Point, typed: string): Promise<void> {
  tap(point);
  notePlayed();
  if (!typed) return;
  await new Promise((resolve) => setTimeout(resolve, POST_DELAY_MS));
  if (canTouch()) typeText(typed);
}

/** Returns the path of the new entry. */
function append(list: string, entry: JsonObject, { shot }: Pick): [string, number] {
  const entries = useEditor.getState().view.written?.[list];
  const path: [string, number] = [list, Array.isArray(entries) ? entries.length : 0];
  const adopt = adoptScreen(shot.size);
  edit((source) => setValue(adopt(source), path, entry), { selection: [] });
  return path;
}

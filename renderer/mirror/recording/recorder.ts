import { create } from 'zustand';
import { addStep } from '../../state/editing.ts';
import { useEditor } from '../../state/editor.ts';
import { attempt } from '../../ui/attempt.ts';
import { useMirror } from '../mirror-state.ts';
import { assertEditable } from '../picking/anchors.ts';
import { endPick } from '../picking/picks.ts';
import { goLive } from '../picture/stand-in.ts';
import { viewer } from '../picture/viewer.ts';
import { adoptScreen } from '../task-space.ts';
import { onInput } from '../touch/hand.ts';
import { endWheel } from '../touch/stroke.ts';
import { type Before, type DraftStep, draftStep } from './draft-step.ts';
import { type Gesture, GestureReader } from './gestures.ts';

/** Of the shorter side: about Android's own touch slop. */
const SLOP_SHARE = 1 / 30;
/** Until then, what moves on the screen may be the answer to the last input. */
const REACTION_MS = 1000;

/** `pending` counts the steps that have been played, and are not in the task yet. */
export const useRecording = create<{ isOn: boolean; pending: number }>(() => ({
  isOn: false,
  pending: 0,
}));

interface Start {
  before: Before | undefined;
  delivered: Promise<boolean>;
}

let finish: (() => void) | undefined;
/** Steps are drafted one at a time, which keeps them in the order that they were played in. */
let queue: Promise<unknown> = Promise.resolve();

export function startRecording(): void {
  endPick();
  goLive();
  const task = useEditor.getState().name;
  const { size } = useMirror.getState();
  if (finish || !size) return;

  let last: DraftStep | undefined;
  async function add(gesture: Gesture, { before, delivered }: Start): Promise<void> {
    if (!before || !(await delivered)) return;
    assertEditable(task);
    last = await draftStep(gesture, before, last);
    assertEditable(task);
    addStep(last.name, last.node, adoptScreen(before.shot.size));
  }

  let lastInputAt: number | undefined;
  let delivered = Promise.resolve(false);
  const reader = new GestureReader<Start>(
    () => ({ before: lookBefore(lastInputAt), delivered }),
    (gesture, start) => enqueue(() => add(gesture, start)),
    Math.min(size.width, size.height) * SLOP_SHARE,
  );
  const stopListening = onInput((event, outcome) => {
    delivered = outcome;
    reader.read(event);
    lastInputAt = performance.now();
  });
  finish = () => {
    endWheel();
    stopListening();
    reader.flush();
  };
  useMirror.setState({ mode: 'touch' });
  useRecording.setState({ isOn: true });
}

export function stopRecording(): void {
  finish?.();
  finish = undefined;
  useRecording.setState({ isOn: false });
}

function lookBefore(lastInputAt: number | undefined): Before | undefined {
  const shot = viewer.shot();
  const earlier = viewer.earlierShot(lastInputAt === undefined ? 0 : lastInputAt + REACTION_MS);
  const waitedMs = lastInputAt === undefined ? 0 : performance.now() - lastInputAt;
  return shot && { shot, earlier, waitedMs };
}

function enqueue(work: () => Promise<void>): void {
  const count = (change: number): void =>
    useRecording.setState(({ pending }) => ({ pending: pending + change }));
  count(1);
  const done = queue.then(work).finally(() => count(-1));
  queue = done.catch(() => {});
  attempt(done);
}

import { create } from 'zustand';
import type { PhoneTouch } from '../../../core/commands/recording/watch-touches.ts';
import { type Before, type DraftStep, REACTION_MS } from '../../../core/model/edit/draft-step.ts';
import type { Gesture } from '../../../core/model/gesture.ts';
import { Turns } from '../../../core/model/turns.ts';
import { useDevice } from '../../state/device.ts';
import { addStep } from '../../state/editing.ts';
import { useEditor } from '../../state/editor.ts';
import { attempt } from '../../ui/attempt.ts';
import { notePlayed } from '../just-played.ts';
import { useMirror } from '../mirror-state.ts';
import { assertEditable } from '../picking/anchors.ts';
import { endPick } from '../picking/picks.ts';
import type { Shot } from '../picture/shot.ts';
import { goLive } from '../picture/stand-in.ts';
import { viewer } from '../picture/viewer.ts';
import { adoptScreen } from '../task-space.ts';
import { onInput } from '../touch/hand.ts';
import { endWheel } from '../touch/stroke.ts';
import { draftNamedStep } from './draft-step.ts';
import { GestureReader } from './gestures.ts';
import { beforePhoneTouch, watchPhone } from './phone-touches.ts';

/** Of the shorter side: about Android's own touch slop. */
const SLOP_SHARE = 1 / 30;

interface RecordingState {
  isOn: boolean;
  /** Whether touches on the phone itself are heard too. */
  hearsPhone: boolean;
  /** The steps that have been played, and are not in the task yet. */
  pending: number;
  /** The steps of the latest recording, and the screen on which it was stopped. */
  steps: DraftStep<Shot>[];
  end: Shot | undefined;
}

export const useRecording = create<RecordingState>(() => ({
  isOn: false,
  hearsPhone: false,
  pending: 0,
  steps: [],
  end: undefined,
}));

let finish: (() => void) | undefined;
/** Steps are drafted one at a time, which keeps them in the order that they were played in. */
const turns = new Turns();

export function startRecording(): void {
  endPick();
  goLive();
  const task = useEditor.getState().name;
  const device = useDevice.getState().id;
  const { size } = useMirror.getState();
  if (finish || !size || device === null) return;

  const steps: DraftStep<Shot>[] = [];
  const add = (gesture: Gesture, seen: Promise<Before<Shot> | undefined>): void =>
    enqueue(async () => {
      const before = await seen;
      if (!before) return;
      assertEditable(task);
      const step = await draftNamedStep(gesture, before, steps.at(-1));
      assertEditable(task);
      addStep(step.name, step.node, adoptScreen(before.picture.size));
      notePlayed();
      steps.push(step);
    });

  const startedAt = performance.now();
  let lastInputAt: number | undefined;
  let delivered = Promise.resolve(false);
  const reader = new GestureReader(
    () => lookBefore(lastInputAt, delivered, startedAt),
    add,
    Math.min(size.width, size.height) * SLOP_SHARE,
  );
  const stopHearingMirror = onInput((event, outcome) => {
    delivered = outcome;
    reader.read(event);
    lastInputAt = performance.now();
  });

  function hearPhone(touch: PhoneTouch): void {
    reader.flush();
    const now = performance.now();
    const waitedMs = lastInputAt === undefined ? undefined : now - touch.down_ago_ms - lastInputAt;
    add(touch.gesture, beforePhoneTouch(touch, waitedMs));
    lastInputAt = now - touch.up_ago_ms;
  }
  const stopHearingPhone = watchPhone(device, hearPhone, (hearsPhone) =>
    useRecording.setState({ hearsPhone }),
  );

  finish = () => {
    endWheel();
    stopHearingMirror();
    stopHearingPhone();
    reader.flush();
    useRecording.setState({ end: viewer.shot() });
  };
  useMirror.setState({ mode: 'touch' });
  useRecording.setState({ isOn: true, steps, end: undefined });
}

export function stopRecording(): void {
  finish?.();
  finish = undefined;
  useRecording.setState({ isOn: false, hearsPhone: false });
}

/** Takes the picture at once. It is of no use if the input that follows is not delivered. */
async function lookBefore(
  lastInputAt: number | undefined,
  delivered: Promise<boolean>,
  startedAt: number,
): Promise<Before<Shot> | undefined> {
  const picture = viewer.shot();
  // A screen that was still fading in before the recording began is not one that keeps moving.
  const earlier = viewer.earlierShot(
    lastInputAt === undefined ? startedAt : lastInputAt + REACTION_MS,
  );
  const waitedMs = lastInputAt === undefined ? 0 : performance.now() - lastInputAt;
  return picture && (await delivered) ? { picture, earlier, waitedMs } : undefined;
}

function enqueue(work: () => Promise<void>): void {
  const count = (change: number): void =>
    useRecording.setState(({ pending }) => ({ pending: pending + change }));
  count(1);
  attempt(turns.take(work).finally(() => count(-1)));
}

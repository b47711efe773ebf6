import { create } from 'zustand';
import type { Sighting } from '../../core/model/sighting.ts';
import type { Recognition } from '../../core/model/task/recognition.ts';
import { call } from '../backend/client.ts';
import { useDevice } from '../state/device.ts';
import { focusedAnchorOf, useEditor } from '../state/editor.ts';
import { useProject } from '../state/project.ts';
import { isPlaying, useRun } from '../state/run.ts';
import { messageOf } from '../ui/message-of.ts';
import { useMirror } from './mirror-state.ts';
import { askAboutShown } from './picture/ask-about-shown.ts';
import { viewer } from './picture/viewer.ts';
import { useRecording } from './recording/recorder.ts';
import { screenOf } from './task-space.ts';

export type Trial = { sighting: Sighting } | { error: string };

/** How the focused anchor fares on the picture on show. Null where it has not been tried. */
export const useTrial = create<{ trial: Trial | null }>(() => ({ trial: null }));

const LEAST_REST_MS = 250;

interface Question {
  /** Which anchor it is about. */
  subject: string;
  /** Everything but the picture that the answer depends on. */
  terms: string;
  recognition: Recognition;
}

/** Keeps `useTrial` true, one trial at a time. Returns a function that stops. */
export function followTrials(): () => void {
  let question: Question | undefined;
  let asking: AbortController | undefined;
  let rest: ReturnType<typeof setTimeout> | undefined;
  let isStale = false;

  async function ask(): Promise<void> {
    if (!question || !isStale || asking || rest) return;
    isStale = false;
    asking = new AbortController();
    const { signal } = asking;
    const { terms } = question;
    const startedAt = performance.now();
    const trial = await tryOnPicture(question.recognition, signal);
    asking = undefined;
    if (!signal.aborted) useTrial.setState({ trial });
    if (question?.terms !== terms) return ask();

    // A moving picture must leave the recognisers mostly free for picks.
    const restMs = Math.max(LEAST_REST_MS, 2 * (performance.now() - startedAt));
    rest = setTimeout(endRest, restMs);
  }

  function endRest(): void {
    clearTimeout(rest);
    rest = undefined;
    void ask();
  }

  function review(): void {
    const before = question;
    question = currentQuestion();
    if (question?.terms === before?.terms) return;
    if (question?.subject !== before?.subject) {
      asking?.abort();
      useTrial.setState({ trial: null });
    }
    isStale = true;
    endRest();
  }

  const stores = [useEditor, useMirror, useDevice, useRun, useRecording, useProject];
  const subscriptions = stores.map((store) => store.subscribe(review));
  const stopWatching = viewer.onDraw(() => {
    isStale = true;
    if (viewer.isLive) void ask();
    else endRest();
  });
  review();
  return () => {
    for (const unsubscribe of [...subscriptions, stopWatching]) unsubscribe();
    question = undefined;
    asking?.abort();
  };
}

/** Undefined while there is nothing to try, or a run or a recording needs the recognisers. */
function currentQuestion(): Question | undefined {
  const editor = useEditor.getState();
  const { recognition, pathJson } = focusedAnchorOf(editor);
  const { size, standIn } = useMirror.getState();
  const { isOn, pending } = useRecording.getState();
  const hasPicture = size && (standIn || useDevice.getState().status === 'live');
  const isBusy = isOn || pending > 0 || isPlaying(useRun.getState());
  if (!recognition || recognition.type === 'always' || !hasPicture || isBusy) return undefined;

  const subject = `${editor.name} ${pathJson}`;
  const { templates } = useProject.getState().revisions;
  const terms = JSON.stringify([subject, recognition, screenOf(), templates, standIn?.kind]);
  return { subject, terms, recognition };
}

async function tryOnPicture(recognition: Recognition, signal: AbortSignal): Promise<Trial> {
  const input = { recognition, screen: screenOf() };
  try {
    const sighting = await askAboutShown((source) =>
      call('anchor.try', { ...input, ...source }, { signal }),
    );
    return { sighting };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

import { create } from 'zustand';
import {
  type Playhead,
  playheadAt,
  playheadOn,
  type Progress,
  progressAt,
} from '../../core/model/timeline/playhead.ts';
import type { Gap, Timeline } from '../../core/model/timeline/timeline.ts';
import { call } from '../backend/client.ts';
import { useEditor } from './editor.ts';
import { useLayout } from './layout.ts';
import { useRun } from './run.ts';

/** The run that the timeline, the canvas and the log tell of: the latest, or one from the past. */
export interface Playback {
  timeline: Timeline | null;
  isPast: boolean;
  gaps: Gap[];
  /** Null follows the run's end, and leaves the mirror live. */
  playhead: Playhead | null;
  isRolling: boolean;
  /** Up to the playhead. */
  progress: Progress | null;
}

const TICK_MS = 100;

export const usePlayback = create<Playback>(() => ({
  timeline: null,
  isPast: false,
  gaps: [],
  playhead: null,
  isRolling: false,
  progress: null,
}));

function update(fields: Partial<Playback>): void {
  const before = usePlayback.getState();
  const after = { ...before, ...fields };
  const { timeline, playhead } = after;
  if (timeline !== before.timeline || playhead?.index !== before.playhead?.index) {
    after.progress = timeline && progressAt(timeline, playhead?.index);
  }
  usePlayback.setState(after);
}

/** What the run on show has done to the open task. Null where it is another task's. */
export function useProgress<Value>(select: (progress: Progress | null) => Value): Value {
  const task = useEditor(({ name }) => name);
  return usePlayback(({ timeline, progress }) => select(timeline?.task === task ? progress : null));
}

/** Whether what shows is the latest run as it is now. */
export function isLive({ isPast, playhead }: Playback): boolean {
  return !isPast && playhead === null;
}

/** Where the hosts serve a file of a run. */
export function runFileUrl(folder: string, file: string): string {
  return `/runs/${`${folder}/${file}`.split('/').map(encodeURIComponent).join('/')}`;
}

/** The past run that is wanted, while it loads. */
let asked: string | undefined;

export function showLatestRun(): void {
  asked = undefined;
  const { timeline } = useRun.getState();
  update({ timeline, isPast: false, gaps: [], playhead: null, isRolling: false });
}

/** @param folder From the findings folder. */
export async function showPastRun(folder: string): Promise<void> {
  asked = folder;
  const { timeline, gaps } = await call('run.timeline', { run: folder });
  if (asked !== folder) return;
  update({ timeline, isPast: true, gaps, playhead: null, isRolling: false });
  if (useLayout.getState().bottom !== 'findings') useLayout.setState({ bottom: 'timeline' });
}

export function seekTo(t: number): void {
  const { timeline } = usePlayback.getState();
  if (timeline) update({ playhead: playheadAt(timeline, t) });
}

export function seekToMoment(index: number): void {
  const { timeline } = usePlayback.getState();
  if (timeline) update({ playhead: playheadOn(timeline, index), isRolling: false });
}

export function leavePlayback(): void {
  update({ playhead: null, isRolling: false });
}

/** From the playhead, or from the start where that is at the end. */
export function toggleRolling(): void {
  const { timeline, playhead, isRolling } = usePlayback.getState();
  if (!isRolling && (playhead?.t ?? Infinity) >= (timeline?.duration_ms ?? 0)) seekTo(0);
  update({ isRolling: !isRolling });
}

export function followPlayback(): void {
  useRun.subscribe(({ status, timeline }, before) => {
    if (status?.number !== before.status?.number) showLatestRun();
    else if (timeline !== before.timeline && !usePlayback.getState().isPast) update({ timeline });
  });

  let timer: ReturnType<typeof setInterval> | undefined;
  usePlayback.subscribe(({ isRolling }, before) => {
    if (isRolling === before.isRolling) return;
    clearInterval(timer);
    let tickedAt = performance.now();
    if (!isRolling) return;
    timer = setInterval(() => {
      const { timeline, playhead } = usePlayback.getState();
      const end = timeline?.duration_ms ?? 0;
      const t = Math.round((playhead?.t ?? 0) + performance.now() - tickedAt);
      tickedAt = performance.now();
      seekTo(Math.min(t, end));
      if (t >= end) update({ isRolling: false });
    }, TICK_MS);
  });
}

import type { Size } from './apps/app.ts';

/** How awkward the phone is. */
export interface Profile {
  size: Size;
  framesPerSecond: number;
  videoLatencyMs: number;
  /** How many times the encoder repeats a picture that has stopped changing. */
  repeatedFrames: number;
  screencapMs: number;
  inputCommandMs: number;
  dumpMs: number;
  dumpNeedsStillness: boolean;
  /** Apps never see a touch shorter than this. */
  shortestTouchMs: number;
  anrDialogMs: number;
  /** From the ANR dialog to its lines in the log. */
  anrLogMs: number;
  clockOffsetMs: number;
  /** Whether the log holds old crashes and the chatter of other processes. */
  noisyLog: boolean;
  listsMirrorDisplay: boolean;
  /** As Android 15 does in `dumpsys SurfaceFlinger --list`. */
  wrapsLayerNames: boolean;
}

const HOUR_MS = 3_600_000;

export const QUICK_PROFILE: Profile = {
  size: { width: 720, height: 1280 },
  framesPerSecond: 30,
  videoLatencyMs: 0,
  repeatedFrames: 0,
  screencapMs: 0,
  inputCommandMs: 0,
  dumpMs: 0,
  dumpNeedsStillness: false,
  shortestTouchMs: 0,
  anrDialogMs: 3000,
  anrLogMs: 0,
  clockOffsetMs: 0,
  noisyLog: false,
  listsMirrorDisplay: false,
  wrapsLayerNames: false,
};

export const PHONE_PROFILE: Profile = {
  size: { width: 1080, height: 2340 },
  framesPerSecond: 15,
  videoLatencyMs: 80,
  repeatedFrames: 10,
  screencapMs: 600,
  inputCommandMs: 100,
  dumpMs: 2000,
  dumpNeedsStillness: true,
  shortestTouchMs: 16,
  anrDialogMs: 5000,
  anrLogMs: 10_000,
  clockOffsetMs: -5.4 * HOUR_MS,
  noisyLog: true,
  listsMirrorDisplay: true,
  wrapsLayerNames: true,
};

import { create } from 'zustand';
import type { Box, Point } from '../../core/model/geometry.ts';

/** All in the open task's coordinates, which are the device's where it has no `screen`. */
export interface MirrorAnswer {
  box: Box;
  /** The middle of the box, or the point that was clicked. */
  point: Point;
  /** The box's pixels from the frame on show, at the task's scale. */
  png: () => Promise<Uint8Array>;
}

export interface MirrorRequest {
  wants: 'box' | 'point';
  /** Shown over the mirror. */
  prompt: string;
  /** Null cancels. */
  answer: (answer: MirrorAnswer | null) => void;
}

/** The question that the mirror should put to the user now, if any. */
export const useMirrorRequest = create<{ request: MirrorRequest | null }>(() => ({
  request: null,
}));

export function askMirror(
  wants: MirrorRequest['wants'],
  prompt: string,
): Promise<MirrorAnswer | null> {
  useMirrorRequest.getState().request?.answer(null);
  return new Promise((resolve) => {
    const answer = (given: MirrorAnswer | null): void => {
      useMirrorRequest.setState({ request: null });
      resolve(given);
    };
    useMirrorRequest.setState({ request: { wants, prompt, answer } });
  });
}

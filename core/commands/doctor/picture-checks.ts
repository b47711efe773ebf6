import { systemClock } from '../../base/clock.ts';
import { follow, Pulse } from '../../base/waiting.ts';
import type { ScrcpySession } from '../../device/scrcpy/session.ts';
import type { Stream } from '../../device/scrcpy/stream.ts';
import { formatSize } from '../../model/geometry.ts';
import { stillFrame } from '../../vision/frame.ts';
import { type Check, type Outcome, type Patient, timed } from './check.ts';

const SECURE_WINDOW: Outcome = {
  status: 'broken',
  detail: 'The window in front forbids capture (FLAG_SECURE), so its picture is black.',
  remedy: 'Use "ui_text" in that app, or a test build without the flag.',
};

export const checkScreen: Check = async ({ device }, signal) => {
  const { value: hadToAct, ms } = await timed(() => device.screen.wake(signal));
  const detail = hadToAct ? 'It was off or behind a swipe lock, and was woken.' : 'Not locked.';
  return { status: 'works', ms, detail };
};

export const checkScreenshot: Check = async ({ device, specimens }, signal) => {
  if (await device.screen.isSecure(signal)) return SECURE_WINDOW;
  const { value, ms } = await timed(() => device.screen.capture(signal));
  const { width, height, rgba } = value;
  specimens.screenshot = stillFrame({ format: 'rgba', width, height, data: rgba });
  return { status: 'works', ms, detail: `${formatSize(value)}, by screencap.` };
};

export const checkStream: Check = async (patient, signal) => {
  const { device, frames, specimens } = patient;
  const session = await settledSession(device.stream, signal);
  if (!session) return withoutStream(patient, device.stream.fallbackNotice?.message);
  if (await device.screen.isSecure(signal)) return SECURE_WINDOW;

  // A still screen sends nothing, so there is no frame rate to measure. A fresh picture can be timed.
  const { value: frame, ms } = await timed(async () => {
    await restartVideo(session, signal);
    return frames.current(signal);
  });
  // The feed answers with a screenshot where it has no picture of the video.
  if (frame.picture.format === 'rgba') {
    return withoutStream(patient, 'The video arrives, but could not be decoded.');
  }
  specimens.screenshot ??= frame;
  const detail = `${formatSize(frame.picture)} H.264, by scrcpy. Timed from a restart to a decoded picture.`;
  return { status: 'works', ms, detail };
};

/** Unlike a run, which gets by on screenshots meanwhile, this waits for a stream that is slow to start. */
async function settledSession(stream: Stream, signal: AbortSignal): Promise<ScrcpySession | null> {
  const news = new Pulse(systemClock);
  const stopListening = stream.packets.add(() => news.fire());
  const race = new AbortController();
  const unfollow = follow(race, signal);
  try {
    const live = news.until(() => stream.isLive, Infinity, race.signal);
    await Promise.race([live, stream.whenGivenUp(race.signal)]);
  } finally {
    // The wait that lost would keep the process alive.
    race.abort();
    unfollow();
    stopListening();
  }
  return stream.session(signal);
}

async function restartVideo(session: ScrcpySession, signal: AbortSignal): Promise<void> {
  const news = new Pulse(systemClock);
  let isConfigured = false;
  let hasPicture = false;
  const stopListening = session.packets.add(({ kind }) => {
    if (kind === 'config') isConfigured = true;
    else hasPicture = isConfigured;
    news.fire();
  });
  try {
    session.send({ type: 'reset-video' });
    await news.until(() => hasPicture, Infinity, signal);
  } finally {
    stopListening();
  }
}

/** Without a `failure`, it is the user who wants no stream. */
function withoutStream({ earlier }: Patient, failure: string | undefined): Outcome {
  if (failure === undefined) {
    return { status: 'not_tried', detail: "The project's config has capture.backend: screencap." };
  }
  if (earlier.get('screenshot')?.status !== 'works') {
    return { status: 'broken', detail: failure, remedy: 'Screenshots fail too. Mend either.' };
  }
  const remedy =
    'If the server starts and then fails, close other programs that mirror or record the ' +
    'phone, or lower capture.scrcpy.max_size.';
  return { status: 'limited', detail: failure, remedy };
}

import type { Size } from '../../apps/app.ts';
import type { Picture } from '../../phone/surface.ts';
import { Encoder } from '../../scrcpy/encoder.ts';
import { CommandFailure, untilAborted, type Command, type Context } from '../command.ts';
import { parseFlags } from '../flags.ts';

const MAX_SECONDS = 180;
const KEY_FRAME_INTERVAL_MS = 10_000;
const USAGE_STATUS = 2;

export const screenrecord: Command = async (args, context) => {
  const seconds = parseTimeLimit(args);
  if (context.phone.faults.has('empty-recording')) return;
  const ended = new AbortController();
  const end = (): void => ended.abort();
  const timer = setTimeout(end, seconds * 1000);
  void untilAborted(context.signal).then(end);
  await record({ ...context, signal: ended.signal });
  clearTimeout(timer);
};

/** Refuses every form but raw H.264 on stdout. */
function parseTimeLimit(args: string[]): number {
  const refusal = (message: string): Error => new CommandFailure(message, USAGE_STATUS);
  const flags = parseFlags(args, {
    switches: ['-'],
    valued: ['--output-format', '--bit-rate', '--time-limit'],
    refuse: (flag) => refusal(`screenrecord: unrecognized option '${flag}'`),
  });
  if (!flags.has('-') || flags.operands.length > 0 || flags.last('--output-format') !== 'h264') {
    throw refusal('screenrecord: this phone records only with --output-format=h264 to -');
  }
  const bitRate = flags.last('--bit-rate') ?? '20M';
  if (!/^\d+M?$/i.test(bitRate)) throw refusal(`Unrecognized value: ${bitRate}`);
  const limit = flags.last('--time-limit') ?? String(MAX_SECONDS);
  const seconds = Number.parseInt(limit, 10);
  if (seconds >= 1 && seconds <= MAX_SECONDS) return seconds;
  throw refusal(`Time limit ${limit}s outside acceptable range [1,${MAX_SECONDS}]`);
}

async function record({ phone: { compositor, display }, out, signal }: Context): Promise<void> {
  const { size } = display;
  const encoder = new Encoder(size, { width: size.width & ~1, height: size.height & ~1 });
  let wake: (() => void) | undefined;
  const stopListening = compositor.changed.listen(() => wake?.());
  signal.addEventListener('abort', () => wake?.());

  out(encoder.config);
  let last: Picture | undefined;
  let lastKeyAt = -Infinity;
  while (!signal.aborted) {
    const picture = compositor.capture();
    if (picture === last) {
      await new Promise<void>((resolve) => (wake = resolve));
      continue;
    }
    last = picture;
    const now = performance.now();
    const isKeyDue = now - lastKeyAt >= KEY_FRAME_INTERVAL_MS;
    const frame = await encoder.encode(await letterbox(picture, size), isKeyDue);
    if (frame.isKey) lastKeyAt = now;
    out(frame.data);
  }
  stopListening();
  await encoder.close();
}

/** A display that has turned is shrunk into the size that the recording began with. */
async function letterbox(picture: Picture, size: Size): Promise<Picture> {
  const { width, height } = picture;
  if (width === size.width) return picture;
  const { default: sharp } = await import('sharp');
  const image = sharp(picture.pixels, { raw: { width, height, channels: 4 } });
  return { ...size, pixels: await image.resize({ ...size, fit: 'contain' }).toBuffer() };
}

import type { Phone } from '../../phone/phone.ts';
import type { Picture } from '../../phone/surface.ts';
import { CommandFailure, lines, spend, untilAborted, type Command } from '../command.ts';
import { parseFlags } from '../flags.ts';

const MAIN_DISPLAY_ID = '4619827259835644672';
const COVER_DISPLAY_ID = '4619827551948147201';
const COVER_SIZE = { width: 260, height: 512 };
const RGBA_8888 = 1;
const SRGB = 1;

const MULTIPLE_DISPLAYS_WARNING = lines([
  '[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found, however this default is not guaranteed to be consistent across captures.',
  'A display ID can be specified with the [-d display-id] option.',
  'See "dumpsys SurfaceFlinger --display-id" for valid display IDs.',
]);
const VENDOR_NOISE = 'libgralloc: using panel config fold_inner_v2\n';

/** SurfaceFlinger's ids. They do not fit a double. */
export function displayIds(phone: Phone): string[] {
  return phone.faults.has('multi-display')
    ? [MAIN_DISPLAY_ID, COVER_DISPLAY_ID]
    : [MAIN_DISPLAY_ID];
}

export const screencap: Command = async (args, { phone, out, err, signal }) => {
  const flags = parseFlags(args, {
    switches: ['-p'],
    valued: ['-d'],
    refuse: () => new CommandFailure('usage: screencap [-hp] [-d display-id] [FILENAME]'),
  });
  const displayId = flags.last('-d') ?? MAIN_DISPLAY_ID;
  if (!displayIds(phone).includes(displayId)) {
    throw new CommandFailure(`Failed to take screenshot. Display Id '${displayId}' is not valid.`);
  }
  if (phone.faults.has('screencap-stall')) return untilAborted(signal);
  if (phone.faults.has('multi-display')) {
    if (!flags.has('-d')) err(MULTIPLE_DISPLAYS_WARNING);
    out(VENDOR_NOISE);
  }

  // The picture is taken first, so it is already old when it arrives.
  const picture = displayId === MAIN_DISPLAY_ID ? phone.compositor.capture() : darkCover();
  const [path] = flags.operands;
  const asPng = flags.has('-p') || path?.endsWith('.png');
  const [image] = await Promise.all([
    asPng ? png(picture) : raw(picture),
    spend(phone.profile.screencapMs, signal),
  ]);
  if (path === undefined) out(image);
  else if (!phone.storage.write(path, image)) {
    throw new CommandFailure(`Error opening file: ${path} (Read-only file system)`);
  }
};

function darkCover(): Picture {
  const pixels = Buffer.alloc(COVER_SIZE.width * COVER_SIZE.height * 4, Buffer.of(0, 0, 0, 255));
  return { ...COVER_SIZE, pixels };
}

async function raw({ width, height, pixels }: Picture): Promise<Buffer> {
  const header = Buffer.alloc(16);
  [width, height, RGBA_8888, SRGB].forEach((field, index) =>
    header.writeUInt32LE(field, index * 4),
  );
  return Buffer.concat([header, pixels]);
}

async function png({ width, height, pixels }: Picture): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  const image = sharp(pixels, { raw: { width, height, channels: 4 } });
  return image.png({ compressionLevel: 1 }).toBuffer();
}

import { cropPicture, proposeAnchorCommand, tryAnchor } from './anchor-commands.ts';
import { holdPicture } from './held-pictures.ts';
import { preparePicking } from './prepare-picking.ts';
import { sendMirrorInput } from './send-input.ts';
import { watchLogcat } from './watch-logcat.ts';
import { watchMirror } from './watch-mirror.ts';

/** A device on show: its picture, touches on it, and anchors picked from it. */
export const LIVE_COMMANDS = {
  'mirror.watch': watchMirror,
  'mirror.input': sendMirrorInput,
  'logcat.watch': watchLogcat,
  'picture.hold': holdPicture,
  'picture.crop': cropPicture,
  'anchor.prepare': preparePicking,
  'anchor.propose': proposeAnchorCommand,
  'anchor.try': tryAnchor,
};

import { z } from 'zod';
import { systemClock } from '../../base/clock.ts';
import { hasCode, type PlayproofError } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import { nonEmpty } from '../../model/fields.ts';
import type { Notice } from '../../model/run-event.ts';
import { type Call, defineWatch } from '../command.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import { adbFor } from '../devices/device-argument.ts';
import { keepDevice } from './keep-device.ts';
import type { DeviceState, MirrorUpdate } from './mirror-update.ts';
import { PictureSender } from './picture-sender.ts';
import { ShownDevices } from './shown-devices.ts';

const LOCK_POLL_MS = 2000;

type Tell = (state: DeviceState, message?: string) => void;

export const watchMirror = defineWatch({
  summary: "Follow a device's screen and its state. It outlasts unplugging, and takes no lock.",
  input: z.strictObject({
    device_id: nonEmpty,
    /** False for a viewer that cannot decode H.264. */
    video: z.boolean().default(true),
    /** A picture alone: it takes no touches, and is not the device that agents work on. */
    view_only: z.boolean().default(false),
  }),
  async watch({ device_id, video, view_only }, call, send: (update: MirrorUpdate) => void) {
    let told = '';
    const tell: Tell = (state, message = '') => {
      if (told !== state + message) send({ kind: 'state', state, message });
      told = state + message;
    };

    const hear = ({ code, message }: Notice): void => {
      if (code === 'device-back') tell('live');
      else if (code.startsWith('device-')) tell(stateOf(code.slice('device-'.length)), message);
      else send({ kind: 'notice', message });
    };

    const show = (open: OpenDevice, opening: Call): Promise<never> => {
      if (!view_only) call.workspace.service(ShownDevices).add(device_id, open, opening.signal);
      opening.signal.addEventListener('abort', open.device.link.notices.add(hear));
      tell('live');
      const pictures = new PictureSender(open, opening, send).run(video);
      return Promise.race([pictures, watchLock(open, tell, opening.signal)]);
    };

    await keepDevice(call, device_id, show, async (problem) => {
      // The picture comes back at once after a refused touch, and would hide the reason.
      if (problem.code === 'input-denied') send({ kind: 'notice', message: problem.message });
      else tell(await stateBehind(problem, device_id, call), problem.message);
    });
  },
});

async function watchLock(open: OpenDevice, tell: Tell, signal: AbortSignal): Promise<never> {
  const { device, frames } = open;
  for (let isLocked = false, checks = 0; ; checks++) {
    // A phone that has locked itself shows nothing new, so a moving picture spares it the question.
    const isMoving = device.stream.isLive && frames.hasNewer(systemClock.now() - LOCK_POLL_MS);
    try {
      if (checks === 0 || isLocked || !isMoving) await device.screen.assertUsable(signal);
      if (isLocked) tell('live');
      isLocked = false;
    } catch (error) {
      if (!hasCode(error, 'device-locked')) throw error;
      isLocked = true;
      tell('locked', error.message);
    }
    await sleep(systemClock, LOCK_POLL_MS, signal);
  }
}

async function stateBehind(
  problem: PlayproofError,
  deviceId: string,
  call: Call,
): Promise<DeviceState> {
  if (problem.code !== 'device-not-ready') return 'lost';
  const listed = await adbFor(call, deviceId)
    .then((adb) => adb.listDevices(call.signal))
    .catch(() => []);
  const device = listed.find(({ serial }) => serial === deviceId) ?? listed[0];
  return stateOf(device?.state ?? 'absent');
}

function stateOf(adbState: string): DeviceState {
  if (adbState === 'absent') return 'lost';
  return ['unauthorized', 'authorizing'].includes(adbState) ? 'unauthorized' : 'offline';
}

import { isDeviceProblem, PlayproofError } from '../../base/errors.ts';
import type { Call } from '../command.ts';
import type { OpenDevice } from '../device-access.ts';
import { holdDevice } from '../runs/prepare-run.ts';
import { simulatorOptions } from '../simulator-process.ts';

/**
 * Has several devices for the length of `work`. One that cannot be had is told of and left out,
 * unless `needsAll`, or there is no other.
 */
export async function holdDevices<Result>(
  { devices, name, needsAll }: { devices: (string | undefined)[]; name: string; needsAll: boolean },
  call: Call,
  work: (opened: OpenDevice[]) => Promise<Result>,
): Promise<Result> {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const holds: Promise<unknown>[] = [];
  const take = (device: string | undefined): Promise<OpenDevice> =>
    new Promise((resolve, reject) => {
      const keep = (open: OpenDevice): Promise<void> => {
        resolve(open);
        return released;
      };
      holds.push(holdDevice(device, name, call, keep).catch(reject));
    });

  try {
    const outcomes = await Promise.allSettled(distinct(devices).map(take));
    const opened = outcomes.flatMap((outcome) =>
      outcome.status === 'fulfilled' ? outcome.value : [],
    );
    for (const outcome of outcomes) {
      if (outcome.status === 'fulfilled') continue;
      const { reason } = outcome;
      if (needsAll || opened.length === 0 || !isDeviceProblem(reason)) throw reason;
      const message = `The suite goes on without one device. ${reason.message}`;
      call.report({ kind: 'notice', notice: { code: 'device-left-out', message } });
    }
    return await work(opened);
  } finally {
    release();
    await Promise.all(holds);
  }
}

/** Each simulator among several is a phone of its own, with a serial of its own. */
function distinct(devices: (string | undefined)[]): (string | undefined)[] {
  const named = devices.map((device, place) => {
    const options = simulatorOptions(device);
    if (devices.length === 1 || options === undefined || /(^|,)\s*serial=/.test(options))
      return device;
    return `sim:${options},serial=sim-${String(place + 1).padStart(4, '0')}`;
  });
  const twin = named.find((device, place) => named.indexOf(device) !== place);
  if (twin !== undefined)
    throw new PlayproofError('bad-argument', `The device ${twin} is given twice. Give each once.`);
  return named;
}

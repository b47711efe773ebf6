import { isDeviceProblem, PlayproofError } from '../../base/errors.ts';
import { type Lease, lease } from '../../base/lease.ts';
import type { Call } from '../command.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import { simulatorOptions } from '../devices/simulator-name.ts';
import { holdDevice } from '../runs/prepare-run.ts';

export interface HeldDevice extends OpenDevice {
  /** The name that reaches it again, which for a simulator is not its serial. */
  id: string;
}

/**
 * Has several devices for the length of `work`. One that cannot be had is told of and left out,
 * unless `needsAll`, or there is no other.
 */
export async function holdDevices<Result>(
  { devices, name, needsAll }: { devices: (string | undefined)[]; name: string; needsAll: boolean },
  call: Call,
  work: (opened: HeldDevice[]) => Promise<Result>,
): Promise<Result> {
  const take = (device: string | undefined): Promise<Lease<HeldDevice>> =>
    lease((keep) =>
      holdDevice(device, name, call, (open) => keep({ ...open, id: device ?? open.device.serial })),
    );
  const outcomes = await Promise.allSettled(distinct(devices).map(take));
  const leases = outcomes.flatMap((outcome) =>
    outcome.status === 'fulfilled' ? outcome.value : [],
  );

  try {
    for (const outcome of outcomes) {
      if (outcome.status === 'fulfilled') continue;
      const { reason } = outcome;
      if (needsAll || leases.length === 0 || !isDeviceProblem(reason)) throw reason;
      const message = `The suite goes on without one device. ${reason.message}`;
      call.report({ kind: 'notice', notice: { code: 'device-left-out', message } });
    }
    return await work(leases.map(({ value }) => value));
  } finally {
    await Promise.all(leases.map((each) => each.release()));
  }
}

/**
 * Each simulator among several is a phone of its own, with a serial of its own. One that needs no
 * other serial keeps its name, and so stays the very phone that a workbench shows.
 */
export function distinct<Id extends string | undefined>(devices: Id[]): (Id | string)[] {
  const taken = new Set(devices.map(serialOption));
  const named = devices.map((device) => {
    const options = simulatorOptions(device);
    if (options === undefined || serialOption(device) !== undefined) return device;
    let number = 1;
    while (taken.has(simulatorSerial(number))) number++;
    taken.add(simulatorSerial(number));
    return number === 1 ? device : `sim:${options},serial=${simulatorSerial(number)}`;
  });
  const twin = named.find((device, place) => named.indexOf(device) !== place);
  if (twin !== undefined)
    throw new PlayproofError('bad-argument', `The device ${twin} is given twice. Give each once.`);
  return named;
}

function serialOption(device: string | undefined): string | undefined {
  return /(?:^|,)\s*serial=([^,]*)/.exec(simulatorOptions(device) ?? '')?.[1]?.trim();
}

/** The first is what a simulator has unless it is given another. */
function simulatorSerial(number: number): string {
  return `sim-${String(number).padStart(4, '0')}`;
}

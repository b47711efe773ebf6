import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { systemClock } from '../../base/clock.ts';
import { isDeviceProblem, PlayproofError } from '../../base/errors.ts';
import { isFolder } from '../../base/files.ts';
import { tryLock } from '../../base/process-lock.ts';
import { follow, sleep } from '../../base/waiting.ts';
import { safeName } from '../../evidence/run-folder.ts';
import { type Call, noticesTo, quietly } from '../command.ts';
import { withDevice } from '../devices/device-argument.ts';
import { listDevices } from '../devices/list-devices.ts';
import { distinct } from '../suites/hold-devices.ts';
import { type Berth, type Offer, takeBerth } from './berth.ts';
import { Broker } from './broker.ts';
import type { Batch } from './protocol.ts';
import { Station } from './station.ts';
import type { LabWorkerInput } from './table.ts';

const LOOK_AGAIN_MS = 3000;

interface Terms extends Pick<Offer, 'share' | 'out'> {
  name: string;
  broker: Broker;
  /** False once it has gone, or has turned out to be a second way to another phone. */
  isWanted: () => boolean;
}

/** Offers this host's phones to a lab, as they come and go, until it is stopped. */
export async function serveLab(input: LabWorkerInput, caller: Call): Promise<void> {
  const share = input.share && resolve(input.share);
  if (share && !isFolder(share))
    throw new PlayproofError('bad-argument', `There is no folder ${share}. Check --share.`);
  const named = input.devices && distinct(input.devices);

  const stopper = new AbortController();
  const call = { ...caller, signal: stopper.signal };
  const broker = await Broker.connect(input.lab, noticesTo(call), caller.signal);
  const unfollow = follow(stopper, caller.signal);
  const { name, release } = await claimName(input.name ?? hostname());
  const out = join(call.workspace.outFolder, 'lab', 'workers', safeName(name));
  const tended = new Map<string, Promise<void>>();
  const tell = onChange(call);
  let wanted: string[] = [];
  let failure: unknown;
  const fail = (error: unknown): void => {
    if (!stopper.signal.aborted) failure = error;
    stopper.abort();
  };

  try {
    for (;;) {
      wanted = named ?? (await connectedDevices(call, tell));
      for (const device of wanted.filter((each) => !tended.has(each))) {
        const terms = { name, broker, share, out, isWanted: () => wanted.includes(device) };
        const tending = tend(device, terms, call).catch(fail);
        tended.set(
          device,
          tending.finally(() => tended.delete(device)),
        );
      }
      await sleep(systemClock, LOOK_AGAIN_MS, call.signal);
    }
  } catch (error) {
    fail(error);
  }
  await Promise.all(tended.values());
  await broker.close();
  release();
  unfollow();
  if (failure !== undefined) throw failure;
}

/** A second worker on one host gets a number. */
async function claimName(wanted: string): Promise<{ name: string; release: () => void }> {
  for (let number = 1; ; number++) {
    const name = number === 1 ? wanted : `${wanted}-${number}`;
    const lock = await tryLock(`lab worker ${name}`, 'a worker');
    if ('release' in lock) return { name, ...lock };
  }
}

async function connectedDevices(call: Call, tell: (news: string) => void): Promise<string[]> {
  try {
    const { devices, unreachable = [] } = await listDevices.run({}, call);
    const none = devices.length === 0 ? ['No phone is connected. Waiting for one.'] : [];
    tell([...unreachable, ...none].join('\n'));
    return devices.filter(({ same_as }) => same_as === null).map(({ device_id }) => device_id);
  } catch (error) {
    if (!isDeviceProblem(error)) throw error;
    tell(error.message);
    return [];
  }
}

/** Has a phone on offer whenever it is ready. */
async function tend(device: string, terms: Terms, call: Call): Promise<void> {
  const { name, broker, share, out, isWanted } = terms;
  const tell = onChange(call);
  const readySerial = (): Promise<string | undefined> =>
    serialOnceReady(device, call).catch((error: unknown) => {
      if (isDeviceProblem(error)) tell(`Not on offer: ${error.message}`);
      else if (!call.signal.aborted) throw error;
      return undefined;
    });

  while (isWanted()) {
    const serial = await readySerial();
    let restMs = 0;
    if (serial !== undefined) {
      const label = `${serial}@${name}`;
      tell(`${label} is on offer.`);
      const berthFor = (batch: Batch): Promise<Berth> =>
        takeBerth(batch, { device, label, share, out }, call);
      const station = new Station({ broker, label, takeBerth: berthFor, clock: systemClock }, call);
      restMs = await station.serve(isWanted, () => readySerial().then(Boolean, () => false));
      if (restMs > 0) tell(`${label} rests for ${restMs / 1000} s.`);
    }
    await sleep(systemClock, Math.max(restMs, LOOK_AGAIN_MS), call.signal);
  }
}

/** Throws a device problem unless a run could begin on it now. */
function serialOnceReady(device: string, call: Call): Promise<string> {
  return withDevice(quietly(call), { device, needsStream: false }, async (open) => {
    await open.assertFree();
    await open.device.screen.assertPassable(call.signal);
    return open.device.serial;
  });
}

/** Tells of a state once, and not each time that it is seen again. */
function onChange({ report }: Call): (news: string) => void {
  let last = '';
  return (message) => {
    if (message !== last && message !== '') report({ kind: 'status', message });
    last = message;
  };
}

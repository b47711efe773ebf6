import type { Fault } from '../options.ts';
import type { Phone } from './phone.ts';
import { seededRandom } from './random.ts';

type FaultSwitch = (phone: Phone, on: boolean) => void;

const EARLIEST_PULL_MS = 2000;
const LATEST_PULL_MS = 4000;

/** What happens at the moment a fault is switched. The other faults are read where they strike. */
export const FAULT_SWITCHES: Partial<Record<Fault, FaultSwitch>> = {
  unauthorized: ({ link }, on) => link.set(on ? 'unauthorized' : 'device'),
  disconnect: pullCableAfterNextInput,
  locked: changeLock,
  asleep: changeLock,
  'secure-window': ({ compositor }) => compositor.invalidate(),
};

function changeLock({ faults, power }: Phone, on: boolean): void {
  if (faults.has('locked')) power.setLock('secure');
  else power.setLock(faults.has('asleep') ? 'swipe' : 'none');
  if (on) power.sleep();
}

function pullCableAfterNextInput({ faults, input, link, options }: Phone, on: boolean): void {
  if (!on) return;
  const share = seededRandom(options.seed)();
  const delayMs = EARLIEST_PULL_MS + share * (LATEST_PULL_MS - EARLIEST_PULL_MS);
  const stopListening = input.received.listen(() => {
    stopListening();
    setTimeout(() => {
      if (faults.has('disconnect')) link.set('absent');
    }, delayMs);
  });
}

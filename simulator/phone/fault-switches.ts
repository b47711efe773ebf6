import type { Fault } from '../options.ts';
import { floodLog } from './log-noise.ts';
import type { Phone } from './phone.ts';
import { seededRandom } from './random.ts';
import { STRIKES } from './strikes.ts';

type FaultSwitch = (phone: Phone, on: boolean) => void;

const EARLIEST_STRIKE_MS = 2000;
const LATEST_STRIKE_MS = 4000;

const SWITCHES: Partial<Record<Fault, FaultSwitch>> = {
  unauthorized: ({ link }, on) => link.set(on ? 'unauthorized' : 'device'),
  locked: changeLock,
  asleep: changeLock,
  'secure-window': ({ compositor }) => compositor.invalidate(),
  'logcat-flood': ({ log, faults }, on) => on && floodLog(log, () => faults.has('logcat-flood')),
};

/** What happens at the moment a fault is switched. Most do nothing then, and are read where they tell. */
export function switchFault(phone: Phone, fault: Fault, on: boolean): void {
  SWITCHES[fault]?.(phone, on);
  if (on && STRIKES[fault]) strikeAfterNextInput(phone, fault);
}

function changeLock({ faults, power }: Phone, on: boolean): void {
  if (faults.has('locked')) power.setLock('secure');
  else power.setLock(faults.has('asleep') ? 'swipe' : 'none');
  if (on) power.sleep();
}

function strikeAfterNextInput(phone: Phone, fault: Fault): void {
  const share = seededRandom(phone.options.seed)();
  const delayMs = EARLIEST_STRIKE_MS + share * (LATEST_STRIKE_MS - EARLIEST_STRIKE_MS);
  const stopListening = phone.input.received.listen(() => {
    stopListening();
    setTimeout(() => {
      if (phone.faults.has(fault)) STRIKES[fault]?.(phone);
    }, delayMs);
  });
}

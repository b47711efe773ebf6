import { hasCode, isDeviceProblem, messageOf, PlayproofError } from '../../base/errors.ts';
import { follow, withDeadline } from '../../base/waiting.ts';
import { SLOW_LINK } from '../../device/lag.ts';
import {
  CHECK_IDS,
  type CheckId,
  type CheckResult,
  type Checkup,
  INPUT_CAVEAT,
} from '../../model/doctor.ts';
import { type Call, quietly } from '../command.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import { adbFor, withDevice } from '../devices/device-argument.ts';
import { type Check, type Outcome, type Specimens, timed } from './check.ts';
import { checkMultiTouch, checkText, checkTouch } from './input-checks.ts';
import { checkScreen, checkScreenshot, checkStream } from './picture-checks.ts';
import { checkDump, checkLogcat, checkVitals } from './reading-checks.ts';

/** A dump gives up by itself after 10 s. */
const LIMIT_MS = 15_000;
/** Some phones take 20 s over their first frame. */
const STREAM_LIMIT_MS = 30_000;

const CHECKS: [CheckId, Check, limitMs?: number][] = [
  ['screen', checkScreen],
  ['screenshot', checkScreenshot],
  ['stream', checkStream, STREAM_LIMIT_MS],
  ['dump', checkDump],
  ['logcat', checkLogcat],
  ['vitals', checkVitals],
  ['touch', checkTouch],
  ['multi_touch', checkMultiTouch],
  ['text', checkText],
];

/** Without these, no task can run at all. */
const ESSENTIAL: CheckId[] = ['adb', 'device', 'screen'];

/** One checkup. Each result is reported as an update when it comes. */
export class Examination {
  readonly specimens: Specimens = {};
  readonly #results = new Map<CheckId, CheckResult>();
  #device: Checkup['device'] = null;
  #isLost = false;

  constructor(private readonly call: Call) {}

  async run(deviceId: string | undefined): Promise<Checkup> {
    try {
      await this.#checkAdb(deviceId);
      const request = { device: deviceId, holder: 'the doctor', needsStream: true };
      // What the device's notices say is in the results.
      await withDevice(quietly(this.call), request, (open) => this.#examine(open));
    } catch (error) {
      if (this.call.signal.aborted || !isDeviceProblem(error)) throw error;
      const failed = this.#results.has('adb') ? 'device' : 'adb';
      this.#note(failed, { status: 'broken', detail: error.message });
      this.#skipTheRest(failed === 'adb' ? 'It needs adb.' : 'It needs a device.');
    }
    const checks = [...this.#results.values()];
    return { verdict: this.#verdict(), device: this.#device, checks, caveat: INPUT_CAVEAT };
  }

  async #checkAdb(deviceId: string | undefined): Promise<void> {
    const adb = await adbFor(this.call, deviceId);
    const { value: listed, ms } = await timed(() => adb.listDevices(this.call.signal));
    const detail = `The server at ${adb.address} answers. Devices listed: ${listed.length}.`;
    this.#note('adb', { status: 'works', ms, detail });
  }

  async #examine({ device, frames }: OpenDevice): Promise<void> {
    const { ended } = device.link;
    const patient = { device, frames, specimens: this.specimens, earlier: this.#results };
    const describe = async (signal: AbortSignal): Promise<Outcome> => {
      const { ms } = await timed(() => device.screen.naturalSize(signal));
      const facts = await device.facts.device(signal);
      this.#device = { serial: device.serial, ...facts };
      const known = [device.serial, facts.model, facts.android && `Android ${facts.android}`];
      const detail = `${known.filter(Boolean).join(', ')}.`;
      const lagMs = Math.round(device.link.roundTrips.ms);
      if (lagMs < SLOW_LINK.lagMs) return { status: 'works', ms, detail };
      const slow = `${detail} The link is slow: a round trip takes ${lagMs} ms.`;
      return { status: 'limited', ms, detail: slow, remedy: SLOW_LINK.remedy };
    };
    this.#note('device', await this.#attempt(describe, ended));

    for (const [id, check, limitMs] of CHECKS) {
      if (ended.aborted) break;
      this.#note(id, await this.#attempt((signal) => check(patient, signal), ended, limitMs));
    }
    const isDenied = hasCode(ended.reason, 'input-denied');
    this.#isLost = ended.aborted && !isDenied;
    this.#skipTheRest(isDenied ? 'The phone refuses all input.' : 'The device was lost.');
  }

  /** However a check fails, the next one is still tried. */
  async #attempt(
    work: (signal: AbortSignal) => Promise<Outcome>,
    deviceEnded: AbortSignal,
    ms = LIMIT_MS,
  ): Promise<Outcome> {
    const life = new AbortController();
    const unfollow = follow(life, this.call.signal, deviceEnded);
    const message = `No answer came within ${ms / 1000} s. Check the cable or the Wi-Fi link, or restart the phone.`;
    const error = (): Error => new PlayproofError('device-timeout', message);
    try {
      return await withDeadline({ ms, signal: life.signal, error }, work);
    } catch (failure) {
      this.call.signal.throwIfAborted();
      return { status: 'broken', detail: messageOf(failure) };
    } finally {
      unfollow();
    }
  }

  #note(check: CheckId, { status, ms = null, detail, remedy = null }: Outcome): void {
    const result = { check, status, ms, detail, remedy };
    this.#results.set(check, result);
    this.call.report({ kind: 'update', update: result });
  }

  #skipTheRest(detail: string): void {
    for (const check of CHECK_IDS) {
      if (!this.#results.has(check)) this.#note(check, { status: 'not_tried', detail });
    }
  }

  #verdict(): Checkup['verdict'] {
    const results = [...this.#results.values()];
    const broken = results.filter(({ status }) => status === 'broken');
    if (this.#isLost || broken.some(({ check }) => ESSENTIAL.includes(check))) return 'no_device';
    if (broken.length > 0) return 'broken';
    return results.every(({ status }) => status === 'works') ? 'healthy' : 'limited';
  }
}

import { systemClock } from '../../base/clock.ts';
import { PlayproofError } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import type { Size } from '../../model/geometry.ts';
import { KEY } from '../input/input-channel.ts';
import { shapes } from '../shell/command-shapes.ts';
import type { Shell } from '../shell/shell.ts';
import {
  isSecureWindow,
  parseActivityState,
  parseDisplayIds,
  parseDisplaySize,
  parseWakefulness,
  parseWindowState,
  type WindowState,
} from './dumpsys.ts';
import { parseScreencap, type Screenshot } from './screencap.ts';

const UNLOCK_TIMEOUT_MS = 3000;
const UNLOCK_POLL_MS = 100;

/** The display, as the device's shell tells of it. */
export class Screen {
  #displayIds: string[] | undefined;

  constructor(private readonly shell: Shell) {}

  /** The size at rotation 0, which on tablets and emulators can be landscape. */
  async naturalSize(signal: AbortSignal): Promise<Size> {
    const output = await this.shell.text(shapes.displaySize(), signal);
    const size = parseDisplaySize(output);
    if (size) return size;
    throw new PlayproofError(
      'device-failed',
      `${this.shell.serial} does not tell its screen size ("${output.trim().slice(0, 100)}"). ` +
        'If it is still starting, wait and try again.',
    );
  }

  /** The size as the display is turned now. */
  async currentSize(signal: AbortSignal): Promise<Size> {
    const { size } = await this.#window('displays', signal);
    if (size) return size;
    const { width, height } = await this.capture(signal);
    return { width, height };
  }

  /** In quarter turns. Null where the system does not tell. */
  async rotation(signal: AbortSignal): Promise<number | null> {
    return (await this.#window('displays', signal)).rotation;
  }

  /** Whether auto-rotate is on, or the system does not tell. */
  async mayTurnByItself(signal: AbortSignal): Promise<boolean> {
    const setting = await this.shell.text(shapes.getSetting('accelerometer_rotation'), signal);
    return setting.trim() !== '0';
  }

  /** A lossless capture. It takes a real phone half a second or more. */
  async capture(signal: AbortSignal): Promise<Screenshot> {
    this.#displayIds ??= parseDisplayIds(await this.shell.text(shapes.displayIds(), signal));
    // Left to choose among several displays, screencap may not choose the same one twice.
    const displayId = this.#displayIds.length > 1 ? this.#displayIds[0] : undefined;
    const { bytes } = await this.shell.read(shapes.screencap(displayId), signal);
    return parseScreencap(bytes);
  }

  async focusTitle(signal: AbortSignal): Promise<string | null> {
    const { focusTitle } = await this.#window('displays', signal);
    // Older systems print the focus with the windows instead.
    return focusTitle ?? (await this.#window('windows', signal)).focusTitle;
  }

  /** Whether the window in front forbids capture, which makes its picture black. */
  async isSecure(signal: AbortSignal): Promise<boolean> {
    const title = await this.focusTitle(signal);
    if (title === null) return false;
    return isSecureWindow(await this.shell.text(shapes.window('windows'), signal), title);
  }

  /** Turns the screen on and passes a lock that needs no PIN. Returns whether it had to act. */
  async wake(signal: AbortSignal): Promise<boolean> {
    let acted = !(await this.#isAwake(signal));
    if (acted) await this.shell.read(shapes.key(KEY.wakeUp), signal);

    const deadline = systemClock.now() + UNLOCK_TIMEOUT_MS;
    for (;;) {
      const keyguard = await this.#keyguard(signal);
      if (!keyguard.showing) return acted;
      acted = true;
      if (keyguard.secure || systemClock.now() > deadline) throw this.#locked();
      await this.shell.read(shapes.dismissKeyguard(), signal);
      await sleep(systemClock, UNLOCK_POLL_MS, signal);
    }
  }

  /** Throws where the phone has gone to sleep or locked itself, which is not the game's doing. */
  async assertUsable(signal: AbortSignal): Promise<void> {
    if ((await this.#keyguard(signal)).showing) throw this.#locked();
    if (await this.#isAwake(signal)) return;
    const message = `${this.shell.serial}: the screen has turned off; wake the phone and retry.`;
    throw new PlayproofError('device-locked', message);
  }

  /** Throws where only its owner can unlock it. It changes nothing. */
  async assertPassable(signal: AbortSignal): Promise<void> {
    const { showing, secure } = await this.#keyguard(signal);
    if (showing && secure) throw this.#locked();
  }

  /** Whether the screen is on, and locked. It changes nothing. */
  async lockState(
    signal: AbortSignal,
  ): Promise<{ awake: boolean; showing: boolean; secure: boolean }> {
    return { awake: await this.#isAwake(signal), ...(await this.#keyguard(signal)) };
  }

  async #isAwake(signal: AbortSignal): Promise<boolean> {
    const wakefulness = parseWakefulness(await this.shell.text(shapes.power(), signal));
    return wakefulness === null || wakefulness === 'Awake';
  }

  async #keyguard(signal: AbortSignal): Promise<{ showing: boolean; secure: boolean }> {
    const { keyguardShowing, keyguardSecure } = await this.#window('policy', signal);
    const showing =
      keyguardShowing ??
      parseActivityState(await this.shell.text(shapes.activities(), signal)).keyguardShowing;
    return { showing: showing === true, secure: keyguardSecure === true };
  }

  async #window(
    section: Parameters<typeof shapes.window>[0],
    signal: AbortSignal,
  ): Promise<WindowState> {
    return parseWindowState(await this.shell.text(shapes.window(section), signal));
  }

  #locked(): PlayproofError {
    const message = `${this.shell.serial}: phone is locked; unlock it and retry.`;
    return new PlayproofError('device-locked', message);
  }
}

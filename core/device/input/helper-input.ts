import { PlayproofError } from '../../base/errors.ts';
import { installedPath } from '../../base/installation.ts';
import { abortable, follow, withDeadline } from '../../base/waiting.ts';
import type { GestureFrame } from '../../model/task/action.ts';
import type { SocketReader } from '../adb/socket-reader.ts';
import type { SessionHost } from '../scrcpy/session.ts';
import { shapes } from '../shell/command-shapes.ts';
import { PUSHED_FILES } from '../shell/slots.ts';
import { inputDenied, isInputDenial } from './input-channel.ts';
import { playFrames } from './play-frames.ts';

const DEX = installedPath('assets', 'injector.dex');
const REMOTE_DEX = PUSHED_FILES.injector;
const READY = 'ready 1';

/** One life of the helper. Hanging up ends its input, upon which it lifts every finger. */
interface Helper {
  socket: SocketReader['socket'];
  lines: AsyncGenerator<string>;
  life: AbortController;
}

/** Gestures without scrcpy, through the resident helper that injector/README.md describes. */
export class HelperInput {
  #helper: Helper | undefined;

  constructor(private readonly host: SessionHost) {}

  async gesture(frames: GestureFrame[], signal: AbortSignal): Promise<void> {
    if (!this.#helper?.socket.writable) this.#helper = await this.#start(signal);
    const helper = this.#helper;
    const { adb, link } = this.host;
    let sent = 0;
    try {
      // Answers are read afterwards: a round trip for each frame would stretch the gesture.
      await playFrames(frames, signal, (fingers) => {
        const request = ['touch', ...[...fingers].flat(2)].join(' ');
        adb.admit({ serial: link.serial, via: 'control', request });
        if (helper.socket.writable) helper.socket.write(`${request}\n`);
        sent++;
      });
      await this.#promptly(signal, () => this.#readAnswers(helper, sent));
    } catch (error) {
      // Its unread answers would be taken for the next gesture's.
      helper.life.abort();
      throw error;
    }
  }

  async #start(signal: AbortSignal): Promise<Helper> {
    const { adb, shell, link } = this.host;
    await adb.push(link.serial, DEX, REMOTE_DEX, signal);
    const life = new AbortController();
    life.signal.addEventListener('abort', follow(life, link.ended));
    try {
      const output = await abortable(shell.start(shapes.injector(REMOTE_DEX), life.signal), signal);
      const helper = { socket: output.socket, lines: output.lines(), life };
      await this.#promptly(signal, () => this.#readGreeting(helper));
      return helper;
    } catch (error) {
      life.abort();
      throw error;
    }
  }

  /** Android's linker and some vendors' libraries print lines of their own first. */
  async #readGreeting({ lines }: Helper): Promise<void> {
    let said = 'it exited';
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value === READY) return;
      said = line.value.slice(0, 200) || said;
    }
    throw new PlayproofError(
      'device-failed',
      `A gesture needs scrcpy or the multi-touch helper, and neither starts on ` +
        `${this.host.link.serial} (the helper: ${said}). Nothing was sent. ` +
        'Use capture.backend: scrcpy, and see the notice on why it stopped.',
    );
  }

  async #readAnswers({ lines }: Helper, count: number): Promise<void> {
    const { serial } = this.host.link;
    for (let answered = 0; answered < count;) {
      const next = await lines.next();
      const line = next.done ? 'error it exited' : next.value;
      if (line === 'ok') answered++;
      if (!line.startsWith('error ')) continue;
      if (isInputDenial(line)) throw inputDenied(serial);
      const reason = line.slice('error '.length, 200);
      const message = `The multi-touch helper failed on ${serial}: ${reason}. Run again.`;
      throw new PlayproofError('device-failed', message);
    }
  }

  #promptly(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    const { adb, link } = this.host;
    const ms = adb.settings.timeoutMs;
    const error = (): Error =>
      new PlayproofError(
        'device-timeout',
        `The multi-touch helper on ${link.serial} did not answer within ${ms / 1000} s. ` +
          'Check the cable or the Wi-Fi link, or restart the phone.',
      );
    return withDeadline({ ms, signal, error }, work);
  }
}

import type { Duplex } from 'node:stream';
import { untilEnded } from '../adb/read-bytes.ts';
import { INJECTION_DENIED } from '../phone/input.ts';
import { isOnKeyboard, KEY } from '../phone/keycodes.ts';
import type { Phone } from '../phone/phone.ts';
import {
  ControlProtocolError,
  readControlMessage,
  type ControlMessage,
} from './control-messages.ts';
import type { ServerLog } from './settings.ts';
import type { VideoStream } from './video.ts';

const PHASES = ['down', 'up', 'move'] as const;
const ACTION_UP = 1;
const DEVICE_MESSAGE = { clipboard: 0, acknowledgement: 1 };

/** A letter with one of the accents that scrcpy can compose from dead keys. */
const COMPOSABLE = /^[a-z][\u0300-\u0303\u0308]$/i;

/** scrcpy's control socket. */
export class Controller {
  readonly #socket: Duplex;
  readonly #phone: Phone;
  readonly #video: VideoStream | undefined;
  readonly #log: ServerLog;
  readonly #fingersDown = new Set<number>();

  constructor(socket: Duplex, phone: Phone, video: VideoStream | undefined, log: ServerLog) {
    this.#socket = socket;
    this.#phone = phone;
    this.#video = video;
    this.#log = log;
  }

  /** Obeys until the socket closes, or carries something that is not a message. */
  async run(): Promise<void> {
    try {
      await untilEnded(async () => {
        for (;;) this.#obey(await readControlMessage(this.#socket));
      });
    } catch (error) {
      if (!(error instanceof ControlProtocolError)) throw error;
      this.#log('ERROR', `Controller error: ${error.message}`);
    }
    for (const id of this.#fingersDown) this.#phone.input.release(id);
  }

  #obey(message: ControlMessage): void {
    const { input, power, display } = this.#phone;
    switch (message.type) {
      case 'key':
        return this.#key(message.action, message.keycode);
      case 'back-or-screen-on':
        return this.#key(message.action, power.awake ? KEY.BACK : KEY.POWER);
      case 'text':
        return this.#type(message.text);
      case 'touch':
        return this.#touch(message);
      case 'get-clipboard':
        return this.#sendClipboard();
      case 'set-clipboard':
        input.clipboard = message.text;
        this.#log('INFO', 'Device clipboard set');
        if (message.paste) this.#key(ACTION_UP, KEY.PASTE);
        return this.#acknowledge(message.sequence);
      case 'rotate':
        this.#phone.rotate(display.rotation % 2 === 0 ? 1 : 0);
        return;
      case 'reset-video':
        this.#log('INFO', 'Video capture reset');
        return this.#video?.restart();
      case 'without-effect':
    }
  }

  #mayInject(): boolean {
    if (!this.#phone.faults.has('input-denied')) return true;
    this.#log('ERROR', INJECTION_DENIED);
    this.#log(
      'ERROR',
      'Make sure you have enabled "USB debugging (Security Settings)" and then rebooted your device.',
    );
    return false;
  }

  #key(action: number, keycode: number): void {
    if (this.#mayInject() && action === ACTION_UP) this.#phone.input.key(keycode);
  }

  #type(text: string): void {
    if (!this.#mayInject()) return;
    let typed = '';
    for (const character of text) {
      if (isOnKeyboard(character) || COMPOSABLE.test(character.normalize('NFD'))) {
        typed += character;
      } else {
        const code = character.charCodeAt(0).toString(16).padStart(4, '0');
        this.#log('WARN', `Could not inject char u+${code}`);
      }
    }
    if (typed !== '') this.#phone.input.type(typed);
  }

  #touch(message: Extract<ControlMessage, { type: 'touch' }>): void {
    const { input, display } = this.#phone;
    const { width, height } = this.#video?.size ?? display.size;
    const quoted = message.videoSize;
    if (this.#video && (quoted.width !== width || quoted.height !== height)) {
      const sizes = `${quoted.width}x${quoted.height} (current size is ${width}x${height})`;
      return this.#log('VERBOSE', `Ignore positional event generated for size ${sizes}`);
    }
    const phase = PHASES[message.action];
    if (!phase || !this.#mayInject()) return;

    const id = message.pointer;
    if (phase === 'down') this.#fingersDown.add(id);
    if (phase === 'up') this.#fingersDown.delete(id);
    const x = (message.x * display.size.width) / width;
    const y = (message.y * display.size.height) / height;
    input.touch({ phase, id, x: Math.round(x), y: Math.round(y) });
  }

  #acknowledge(sequence: bigint): void {
    if (sequence === 0n) return;
    const reply = Buffer.alloc(9);
    reply.writeUInt8(DEVICE_MESSAGE.acknowledgement);
    reply.writeBigUInt64BE(sequence, 1);
    this.#socket.write(reply);
  }

  #sendClipboard(): void {
    const text = Buffer.from(this.#phone.input.clipboard);
    const header = Buffer.alloc(5);
    header.writeUInt8(DEVICE_MESSAGE.clipboard);
    header.writeUInt32BE(text.length, 1);
    this.#socket.write(Buffer.concat([header, text]));
  }
}

import { randomInt } from 'node:crypto';
import { systemClock } from '../../base/clock.ts';
import { hasCode, PlayproofError } from '../../base/errors.ts';
import { Listeners } from '../../base/listeners.ts';
import { follow, sleep } from '../../base/waiting.ts';
import type { Size } from '../../model/geometry.ts';
import type { AdbServer } from '../adb/adb-server.ts';
import type { SocketReader } from '../adb/socket-reader.ts';
import { inputDenied, isInputDenial } from '../input/input-channel.ts';
import type { Link } from '../link.ts';
import { shapes } from '../shell/command-shapes.ts';
import type { Shell } from '../shell/shell.ts';
import { PUSHED_FILES } from '../shell/slots.ts';
import { type ControlMessage, encodeControlMessage } from './control-messages.ts';
import { readVideoPackets, type VideoPacket } from './video-packets.ts';

export interface VideoSettings {
  maxFps: number;
  bitRate: number;
  /** The longest side, or 0 for the display's. */
  maxSize: number;
}

export interface SessionHost {
  adb: AdbServer;
  shell: Shell;
  link: Link;
}

const LISTEN_TIMEOUT_MS = 10_000;
const CONNECT_RETRY_MS = 50;
const KEY_FRAME_INTERVAL_S = 2;
const STAY_AWAKE_MS = 24 * 60 * 60 * 1000;

/** One life of the scrcpy server on a device: its process, its video and its control socket. */
export class ScrcpySession {
  readonly packets = new Listeners<VideoPacket>();
  /** Each line that the server prints. */
  readonly log = new Listeners<string>();
  /** The video's size, from its newest SPS. Null until that has come. */
  videoSize: Size | null = null;

  readonly #ended = new AbortController();
  readonly #id = randomInt(2 ** 31)
    .toString(16)
    .padStart(8, '0');
  /** The server deletes its file as it starts, so a name of our own cannot upset another client. */
  readonly #remoteJar = PUSHED_FILES.scrcpyServer.replace(/#+/, this.#id);
  #control: SocketReader | null = null;
  #serverError: string | undefined;

  constructor(private readonly host: SessionHost) {}

  /** Starts the server and plays its video. It always ends by throwing the reason. */
  async run(jar: string, settings: VideoSettings): Promise<never> {
    const unfollow = follow(this.#ended, this.host.link.ended);
    try {
      await this.#startServer(jar, settings);
      const video = await this.#connectVideo();
      // The server sends nothing more until every socket is connected.
      this.#control = await this.host.shell.connect(`scrcpy_${this.#id}`, this.#ended.signal);
      this.#control.socket.resume().once('close', () => this.end('its control socket closed'));

      for await (const packet of readVideoPackets(video)) {
        if (packet.kind === 'config') this.videoSize = packet.size;
        this.packets.emit(packet);
      }
      this.end('its video ended');
    } catch (error) {
      this.#ended.abort(error);
    } finally {
      unfollow();
      if (!this.#control) this.#removeJar();
    }
    throw this.#ended.signal.reason;
  }

  get isOpen(): boolean {
    return this.#control !== null && !this.#ended.signal.aborted;
  }

  /** The server acknowledges nothing, and acts on each message as it arrives. */
  send(message: ControlMessage): void {
    const { adb, link } = this.host;
    if (!this.isOpen) {
      const reason = `The input channel to ${link.serial} closed in the middle of an action.`;
      throw new PlayproofError('device-failed', `${reason} Run again.`);
    }
    adb.admit({ serial: link.serial, via: 'control', request: JSON.stringify(message) });
    this.#control?.socket.write(encodeControlMessage(message));
  }

  async #startServer(jar: string, settings: VideoSettings): Promise<void> {
    const { adb, shell, link } = this.host;
    await adb.push(link.serial, jar, this.#remoteJar, this.#ended.signal);

    const command = shapes.scrcpyServer(this.#remoteJar, [
      `scid=${this.#id}`,
      'log_level=info',
      'tunnel_forward=true',
      'audio=false',
      'power_on=false',
      // The server's own clean-up process restores this, also when the cable is pulled.
      ...(adb.rules.isDryRun ? [] : [`screen_off_timeout=${STAY_AWAKE_MS}`]),
      'clipboard_autosync=false',
      `max_fps=${settings.maxFps}`,
      `max_size=${settings.maxSize}`,
      `video_bit_rate=${settings.bitRate}`,
      `video_codec_options=i-frame-interval=${KEY_FRAME_INTERVAL_S}`,
    ]);
    void this.#watchLog(await shell.start(command, this.#ended.signal));
  }

  /** A server that never started has left its file, and a night of those adds up. */
  #removeJar(): void {
    const { shell, link } = this.host;
    shell.read(shapes.removePushed(this.#remoteJar), link.ended).catch(() => {});
  }

  async #watchLog(output: SocketReader): Promise<void> {
    const { link } = this.host;
    for await (const line of output.lines()) {
      // This line is the only sign: the sockets stay open and the video goes on.
      if (isInputDenial(line)) link.end(inputDenied(link.serial));
      this.log.emit(line);
      if (/ERROR|Exception|Error|Aborted/.test(line)) {
        this.#serverError ??= line.replace('[server] ERROR: ', '');
      }
    }
    this.end('it exited');
  }

  async #connectVideo(): Promise<SocketReader> {
    const { signal } = this.#ended;
    const deadline = systemClock.now() + LISTEN_TIMEOUT_MS;
    const cancelDeadline = systemClock.at(deadline, () => this.end('it never began to listen'));
    try {
      for (;;) {
        try {
          const video = await this.host.shell.connect(`scrcpy_${this.#id}`, signal);
          if (await video.read(1)) return video;
        } catch (error) {
          if (!hasCode(error, 'device-failed')) throw error;
        }
        await sleep(systemClock, CONNECT_RETRY_MS, signal);
      }
    } finally {
      cancelDeadline();
    }
  }

  end(symptom: string): void {
    const message = `the scrcpy server stopped: ${this.#serverError ?? symptom}`;
    this.#ended.abort(new PlayproofError('stream-failed', message));
  }
}

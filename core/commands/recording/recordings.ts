import { join } from 'node:path';
import { calibrate } from '../../agent/recording/calibration.ts';
import { SessionWriter } from '../../agent/recording/session-writer.ts';
import { TouchWatch } from '../../agent/recording/touch-watch.ts';
import { messageOf, PlayproofError } from '../../base/errors.ts';
import { Listeners } from '../../base/listeners.ts';
import { untilAborted } from '../../base/waiting.ts';
import type { RecordingStatus } from '../../model/recording.ts';
import { Turns } from '../../model/turns.ts';
import type { Call } from '../command.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import { withDevice } from '../devices/device-argument.ts';
import type { Service, Workspace } from '../workspace.ts';

const NO_TOUCHES =
  'No touch was recorded. Touch the phone itself: input from a mirror or from adb does not count.';

export function recordingsFolder({ outFolder }: Workspace): string {
  return join(outFolder, 'recordings');
}

/** One recording on a phone, from its start until it is stopped or fails. */
class Recording {
  readonly #watch: TouchWatch;
  #failure: string | undefined;
  #finished: Promise<void> = Promise.resolve();

  constructor(
    /** The device as its starter named it, such as `sim`. */
    readonly device: string,
    open: OpenDevice,
    private readonly writer: SessionWriter,
    private readonly publish: (status: RecordingStatus) => void,
  ) {
    this.#watch = new TouchWatch(open, writer.status().calibration, async (seen) => {
      await writer.add(seen);
      publish(this.status());
    });
  }

  get finished(): Promise<void> {
    return this.#finished;
  }

  status(): RecordingStatus {
    const status = this.writer.status();
    const isEmpty = status.stopped_at !== null && status.gesture_count === 0;
    const warning = this.#failure ?? (isEmpty ? NO_TOUCHES : undefined);
    return { ...status, ...(warning && { warning }) };
  }

  async start(signal: AbortSignal): Promise<void> {
    await this.writer.save();
    await this.#watch.start(signal);
    this.#finished = untilAborted(this.#watch.ended).catch((reason: unknown) =>
      this.#finish(reason),
    );
  }

  async stop(): Promise<RecordingStatus> {
    await this.#watch.stop();
    await this.#finished;
    return this.status();
  }

  async #finish(reason: unknown): Promise<void> {
    const isStopped = reason instanceof Error && reason.name === 'AbortError';
    if (!isStopped) this.#failure = `The recording ended early. ${messageOf(reason)}`;
    await this.#watch.stop();
    await this.writer.finish().catch((error: unknown) => (this.#failure ??= messageOf(error)));
    this.publish(this.status());
  }
}

/** Each device's recording. It belongs to no caller, and goes on until the project closes. */
export class Recordings implements Service {
  readonly updates = new Listeners<RecordingStatus>();
  /** One that has failed stays here until it is stopped, so that its stopper learns why. */
  readonly #bySerial = new Map<string, Recording>();
  /** Starts take turns, so that two at once cannot leave a device with two recordings. */
  readonly #starts = new Turns();

  constructor(private readonly workspace: Workspace) {}

  get isBusy(): boolean {
    return this.#bySerial.size > 0;
  }

  /** By its serial or the name that it was started with, or else all. */
  statuses(device?: string): RecordingStatus[] {
    return this.#matching(device).map(([, recording]) => recording.status());
  }

  start(device: string | undefined, call: Call): Promise<RecordingStatus> {
    const start = (): Promise<RecordingStatus> =>
      new Promise((resolve, reject) => {
        // The device stays open for as long as this work lasts, long after the caller has its answer.
        withDevice(call, { device, needsStream: true }, async (open) => {
          const recording = await this.#begin(device, open, call.signal);
          resolve(recording.status());
          await recording.finished;
        }).catch(reject);
      });
    return this.#starts.take(start);
  }

  /** No device need be named where only one is recording. */
  stop(device: string | undefined): Promise<RecordingStatus> {
    const [found, another] = this.#matching(device);
    if (!found || another) {
      const message = another
        ? `Name a device. These are recording: ${[...this.#bySerial.keys()].join(', ')}.`
        : `${device === undefined ? 'No device is' : `${device} is not`} recording. Start first.`;
      throw new PlayproofError('bad-argument', message);
    }
    const [serial, recording] = found;
    this.#bySerial.delete(serial);
    return recording.stop();
  }

  async close(): Promise<void> {
    await this.#starts.drained();
    await Promise.all([...this.#bySerial.keys()].map((serial) => this.stop(serial)));
  }

  #matching(device: string | undefined): [string, Recording][] {
    return [...this.#bySerial].filter(
      ([serial, recording]) => device === undefined || [serial, recording.device].includes(device),
    );
  }

  async #begin(
    name: string | undefined,
    open: OpenDevice,
    signal: AbortSignal,
  ): Promise<Recording> {
    const { serial } = open.device;
    const current = this.#bySerial.get(serial)?.status();
    if (current?.stopped_at === null) {
      const message = `${serial} is already recording, into ${current.session_dir}. Stop that first.`;
      const details = { device_id: serial, session_dir: current.session_dir };
      throw new PlayproofError('device-busy', message, { details });
    }

    const { outFolder, workers } = this.workspace;
    // Never the one on file: a restart of the phone can renumber its input devices.
    const { calibration } = await calibrate(open.device, { outFolder, force: true }, signal);
    const writer = new SessionWriter(
      recordingsFolder(this.workspace),
      serial,
      calibration,
      workers,
    );
    const recording = new Recording(name ?? serial, open, writer, (status) =>
      this.updates.emit(status),
    );
    await recording.start(signal);
    this.#bySerial.set(serial, recording);
    return recording;
  }
}

import { join } from 'node:path';
import { z } from 'zod';
import { type Deed, Deeds } from '../../../agent/deeds.ts';
import { markAt, markSchema } from '../../../agent/marks.ts';
import { claimFolder } from '../../../agent/recording/claim-folder.ts';
import { localIsoTime, systemClock } from '../../../base/clock.ts';
import { messageOf, PlayproofError } from '../../../base/errors.ts';
import { writeAtomically } from '../../../base/files.ts';
import { safeName, timeName } from '../../../evidence/run-folder.ts';
import { actionOf } from '../../../model/edit/draft-step.ts';
import { UNSCALED } from '../../../model/geometry.ts';
import { STARS } from '../../../model/secrets.ts';
import { encodePng } from '../../../vision/image-file.ts';
import type { Service } from '../../workspace.ts';
import { MarkedScreen } from '../perception/marked-screen.ts';
import type { Seat } from '../seat.ts';

const ACTION_LOG_VERSION = 1;
/** The whole manifest is written again after each. */
const MOST_STEPS = 999;

const optional = z.string().nullable();
const contextSchema = z.object({
  kind: z.string(),
  task: optional,
  node: optional,
  run_id: optional,
  label: optional,
});
type Context = z.infer<typeof contextSchema>;

export const loggedStepSchema = z.object({
  index: z.int(),
  t_offset_ms: z.int(),
  tool: z.string(),
  action: z.record(z.string(), z.unknown()),
  element: markSchema.nullable(),
  screenshot: z.string(),
});
type LoggedStep = z.infer<typeof loggedStepSchema>;

export const logStatusSchema = z.object({
  device_id: z.string(),
  session_dir: z.string(),
  manifest_path: z.string(),
  started_at: z.string(),
  ended_at: optional,
  context: contextSchema,
  step_count: z.int(),
  warning: z.string().optional(),
});
type LogStatus = z.infer<typeof logStatusSchema>;

/** An agent's actions on one device, written down with the screen before each. */
class ActionLog {
  readonly steps: LoggedStep[] = [];
  readonly folder: string;
  readonly #startedAt = { date: new Date(), ms: systemClock.now() };
  readonly #stopListening: () => void;
  #endedAt: string | null = null;
  #written: Promise<void> = Promise.resolve();
  #warning: string | undefined;

  constructor(
    private readonly seat: Seat,
    private readonly context: Context,
  ) {
    const second = timeName(this.#startedAt.date).slice(0, 'YYYYMMDD_HHMMSS'.length);
    const name = `${second}_${safeName(context.label ?? context.kind)}`;
    this.folder = claimFolder(seat.workspace.actionLogsFolder, name);
    this.#stopListening = seat.part(Deeds).added.add((deed) => this.#add(deed));
    this.#write();
  }

  /** Once all so far is on disk. */
  async status(): Promise<LogStatus> {
    await this.#written;
    const paths = { session_dir: this.folder, manifest_path: this.#manifestPath };
    return { ...this.#head(), ...paths, step_count: this.steps.length, warning: this.#warning };
  }

  end(): Promise<LogStatus> {
    this.#stopListening();
    this.#endedAt = localIsoTime(new Date());
    this.#write();
    return this.status();
  }

  get #manifestPath(): string {
    return join(this.folder, 'session.json');
  }

  #head(): Pick<LogStatus, 'device_id' | 'started_at' | 'ended_at' | 'context'> {
    return {
      device_id: this.seat.open.device.serial,
      started_at: localIsoTime(this.#startedAt.date),
      ended_at: this.#endedAt,
      context: this.context,
    };
  }

  #add({ tool, what: done, isSecret, before, at }: Deed): void {
    const what = isSecret && done.kind === 'text' ? { ...done, text: STARS } : done;
    if (this.steps.length === MOST_STEPS) {
      this.#warning = `Only the first ${MOST_STEPS} actions were logged. Start another log.`;
      return;
    }
    const { last } = this.seat.part(MarkedScreen);
    const isFirstSinceMarking = last?.deeds === this.seat.part(Deeds).count - 1;
    const index = this.steps.length + 1;
    const screenshot = `s${String(index).padStart(3, '0')}_before.png`;
    this.steps.push({
      index,
      t_offset_ms: Math.max(0, Math.round(at - this.#startedAt.ms)),
      tool,
      action:
        what.kind === 'launch'
          ? { type: 'custom', name: 'launch_app', params: { package: what.package } }
          : actionOf(what, UNSCALED),
      element: (isFirstSinceMarking && 'point' in what && markAt(last.marks, what.point)) || null,
      screenshot,
    });
    this.#write(async () =>
      writeAtomically(join(this.folder, screenshot), await encodePng(before)),
    );
  }

  /** In the background, so that an action never waits for a file. */
  #write(first?: () => Promise<void>): void {
    const manifest = { schema_version: ACTION_LOG_VERSION, ...this.#head(), steps: this.steps };
    const text = `${JSON.stringify(manifest, null, 2)}\n`;
    this.#written = this.#written
      .then(first)
      .then(() => writeAtomically(this.#manifestPath, text))
      .catch((error: unknown) => {
        this.#warning = messageOf(error);
      });
  }
}

/** A seat's one open log. */
export class ActionLogging implements Service {
  #open: ActionLog | undefined;

  constructor(private readonly seat: Seat) {}

  get isBusy(): boolean {
    return this.#open !== undefined;
  }

  start(context: Context): Promise<LogStatus> {
    if (this.#open) {
      const details = { device_id: this.seat.open.device.serial, session_dir: this.#open.folder };
      const message = `${details.device_id} already has an action log, in ${details.session_dir}. Stop that first.`;
      throw new PlayproofError('device-busy', message, { details });
    }
    this.#open = new ActionLog(this.seat, context);
    return this.#open.status();
  }

  async stop(): Promise<LogStatus & { steps: LoggedStep[] }> {
    const log = this.#open;
    if (!log) {
      const message = `${this.seat.open.device.serial} has no action log. Start one first.`;
      throw new PlayproofError('bad-argument', message);
    }
    this.#open = undefined;
    return { ...(await log.end()), steps: log.steps };
  }

  async close(): Promise<void> {
    if (this.#open) await this.stop();
  }
}

import { type Job, Worker } from 'bullmq';
import { systemClock } from '../../base/clock.ts';
import { asPlayproofError, isDeviceProblem } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import { parseJsonLine } from '../../evidence/json-line.ts';
import { describeAttempt, hasFailed } from '../../model/suite/suite-verdict.ts';
import type { Call } from '../command.ts';
import { type Berth, type Offer, takeBerth } from './berth.ts';
import { briefly, type Broker } from './broker.ts';
import {
  type Batch,
  batchKey,
  batchSchema,
  jobSchema,
  type LabJob,
  QUEUE_NAME,
  type Reply,
} from './protocol.ts';

/** A dead worker's case is with another after the first of these, and up to twice the second. */
const LOCK_MS = 10_000;
const STALL_CHECK_MS = 2000;
/** A case that takes workers down with it must not go on to take them all. */
const MOST_WORKERS_LOST = 2;
const TICK_MS = 1000;
/** Without a case for this long, the phone is free for others. */
const IDLE_MS = 3000;
const TROUBLES_TO_REST = 3;
const REST_MS = 120_000;
/** A network folder can be slow to show a new project, so one that was refused is tried again. */
const REFUSAL_MS = 15_000;

type Taken = Job<unknown, Reply>;

/** Has one phone on offer, and plays the cases that the queue gives it. */
export class Station {
  #berth: Berth | undefined;
  #releasing: Promise<unknown> = Promise.resolve();
  #playing: Promise<unknown> | undefined;
  #lastPlayedAt = systemClock.now();
  /** Device problems in a row. */
  #troubles = 0;
  #isInDoubt = false;
  /** The last suite that this host could not load, or has seen abort. */
  #refused: { batchId: string; until: number } | undefined;

  constructor(
    private readonly broker: Broker,
    private readonly offer: Offer,
    private readonly call: Call,
  ) {}

  /** Until the worker is stopped, or the phone is no longer wanted or ready. Returns how long it should then rest. */
  async serve(isWanted: () => boolean, isReady: () => Promise<boolean>): Promise<number> {
    const { broker, offer, call } = this;
    const worker = new Worker<unknown, Reply>(QUEUE_NAME, (job) => this.#take(job), {
      ...broker.options,
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      maxStalledCount: MOST_WORKERS_LOST,
    })
      .on('error', () => {})
      // Its case is with another phone by now.
      .on('lockRenewalFailed', () => this.#berth?.stop());

    while (this.#isOpen && isWanted()) {
      await briefly(broker.offer(offer.label));
      await sleep(systemClock, TICK_MS, call.signal).catch(() => {});
      await this.#lookAfterBerth();
      if (this.#isOpen && this.#isIdle && !(await isReady())) this.#isInDoubt ||= this.#isIdle;
    }

    const closed = worker.close();
    await this.#playing;
    await briefly(Promise.all([closed, broker.withdraw(offer.label)]));
    void worker.disconnect().catch(() => {});
    await this.#release();
    return this.#troubles < TROUBLES_TO_REST ? 0 : REST_MS;
  }

  get #isOpen(): boolean {
    return !this.call.signal.aborted && !this.#isInDoubt && this.#troubles < TROUBLES_TO_REST;
  }

  get #isIdle(): boolean {
    return !this.#playing && systemClock.now() - this.#lastPlayedAt >= IDLE_MS;
  }

  async #lookAfterBerth(): Promise<void> {
    const berth = this.#berth;
    if (!berth) return;
    if (this.#isIdle) return this.#release();
    // The suite has been stopped, or has died.
    if ((await briefly(this.broker.redis.exists(batchKey(berth.batchId)))) === 0) berth.stop();
  }

  async #take(job: Taken): Promise<Reply> {
    const order = jobSchema.parse(job.data);
    const stored = await this.broker.redis.get(batchKey(order.batch));
    const batch = parseJsonLine(batchSchema, stored ?? '');
    if (!batch) return { attempt: null };
    if (this.#isForAnother(order) || !this.#isOpen) {
      // It comes straight back to the front of the queue.
      await sleep(systemClock, TICK_MS, this.call.signal).catch(() => {});
      return { attempt: null };
    }

    const reply = this.#play(order, batch, job).catch((error: unknown) =>
      this.#excuse(error, batch),
    );
    this.#playing = reply;
    return reply.finally(() => {
      this.#playing = undefined;
      this.#lastPlayedAt = systemClock.now();
    });
  }

  #isForAnother({ batch, avoid }: LabJob): boolean {
    const isRefused = this.#refused?.batchId === batch && systemClock.now() < this.#refused.until;
    return isRefused || avoid.includes(this.offer.label);
  }

  async #play(order: LabJob, batch: Batch, job: Taken): Promise<Reply> {
    const isHeld = this.#berth?.batchId === batch.id && !this.#berth.isStopped();
    await (isHeld ? this.#releasing : this.#release());
    this.#berth ??= await takeBerth(batch, this.offer, this.call);
    const attempt = await this.#berth.play(order, (start) => {
      this.#say(`plays ${start.case}`);
      job.updateProgress(start).catch(() => {});
    });
    this.#say(`${attempt.case}: ${describeAttempt(attempt)}`);
    // The next case would come before the suite can take it back, and wipe the failure off the phone.
    if (this.#berth.abortsOnFailure && hasFailed(attempt)) this.#refuse(batch);
    this.#troubles = attempt.cause === 'device' ? this.#troubles + 1 : 0;
    if (attempt.cause === 'device') await this.#release();
    return { attempt };
  }

  /** The case has not begun, so it loses no attempt. */
  #excuse(error: unknown, batch: Batch): Reply {
    if (this.call.signal.aborted) return { attempt: null };
    const { message } = asPlayproofError(error);
    this.#say(`cannot play: ${message}`);
    if (isDeviceProblem(error)) this.#isInDoubt = true;
    else this.#refuse(batch);
    return { attempt: null, refusal: { phone: this.offer.label, reason: message } };
  }

  #refuse({ id }: Batch): void {
    this.#refused = { batchId: id, until: systemClock.now() + REFUSAL_MS };
  }

  async #release(): Promise<void> {
    const berth = this.#berth;
    this.#berth = undefined;
    if (berth) this.#releasing = berth.release();
    await this.#releasing;
  }

  #say(words: string): void {
    this.call.report({ kind: 'status', message: `${this.offer.label} ${words}` });
  }
}

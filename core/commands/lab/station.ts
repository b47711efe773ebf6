import { type Job, Worker } from 'bullmq';
import { systemClock } from '../../base/clock.ts';
import { asPlayproofError, isDeviceProblem } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import { parseJsonLine } from '../../evidence/json-line.ts';
import { describeAttempt } from '../../model/suite/suite-verdict.ts';
import type { Call } from '../command.ts';
import { type Berth, type Offer, takeBerth } from './berth.ts';
import { briefly, type Broker, clientNameOf } from './broker.ts';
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

const LEFT: Reply = { attempt: null };

/** Has one phone on offer, and plays the cases that the queue gives it. */
export class Station {
  #berth: Berth | undefined;
  #releasing: Promise<unknown> = Promise.resolve();
  /** Infinity while it has a case. */
  #idleSince = systemClock.now();
  /** Cases in a row that the phone or this host has let down. */
  #troubles = 0;
  #isInDoubt = false;

  constructor(
    private readonly broker: Broker,
    private readonly offer: Offer,
    private readonly call: Call,
  ) {}

  /** Until the worker is stopped, or the phone is no longer `isReady`. Returns how long it should then rest. */
  async serve(isReady: () => Promise<boolean>): Promise<number> {
    const worker = new Worker<unknown, Reply>(QUEUE_NAME, (job) => this.#take(job), {
      ...this.broker.options,
      name: clientNameOf(this.offer.label),
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      maxStalledCount: MOST_WORKERS_LOST,
    }).on('error', () => {});
    const { signal } = this.call;
    while (!signal.aborted && !this.#isInDoubt && this.#troubles < TROUBLES_TO_REST) {
      await sleep(systemClock, TICK_MS, signal).catch(() => {});
      await this.#lookAfterBerth();
      if (!this.#berth && this.#isIdle && !signal.aborted) this.#isInDoubt ||= !(await isReady());
    }
    await this.#close(worker);
    return this.#troubles < TROUBLES_TO_REST ? 0 : REST_MS;
  }

  get #isIdle(): boolean {
    return systemClock.now() - this.#idleSince >= IDLE_MS;
  }

  async #lookAfterBerth(): Promise<void> {
    const berth = this.#berth;
    if (!berth) return;
    if (this.#isIdle) return this.#release();
    // The suite has been stopped, or has died.
    if ((await briefly(this.broker.redis.exists(batchKey(berth.batchId)))) === 0) berth.stop();
  }

  async #close(worker: Worker<unknown, Reply>): Promise<void> {
    const closed = worker.close();
    // A case is played to its end, but nobody waits for a Redis that is away.
    while (this.#idleSince === Infinity) await briefly(closed);
    await briefly(closed);
    void worker.disconnect().catch(() => {});
    await this.#release();
  }

  async #take(job: Job<unknown, Reply>): Promise<Reply> {
    const order = jobSchema.parse(job.data);
    const stored = await this.broker.redis.get(batchKey(order.batch));
    const batch = parseJsonLine(batchSchema, stored ?? '');
    const mayPlay = !this.#isInDoubt && this.#troubles < TROUBLES_TO_REST;
    if (!batch || !mayPlay || (await this.#isForAnother(order))) return LEFT;

    this.#idleSince = Infinity;
    try {
      return await this.#play(order, batch, job);
    } catch (error) {
      return this.#excuse(error);
    } finally {
      this.#idleSince = systemClock.now();
    }
  }

  async #isForAnother({ avoid }: LabJob): Promise<boolean> {
    if (!avoid.includes(this.offer.label)) return false;
    return (await this.broker.phones()).some((phone) => !avoid.includes(phone));
  }

  async #play(order: LabJob, batch: Batch, job: Job<unknown, Reply>): Promise<Reply> {
    await (this.#berth?.batchId === batch.id ? this.#releasing : this.#release());
    this.#berth ??= await takeBerth(batch, this.offer, this.call);
    const attempt = await this.#berth.play(order, (start) => {
      this.#say(`plays ${start.case}`);
      job.updateProgress(start).catch(() => {});
    });
    this.#say(`${attempt.case}: ${describeAttempt(attempt)}`);
    this.#troubles = attempt.cause === 'device' ? this.#troubles + 1 : 0;
    if (attempt.cause === 'device' || attempt.status === 'stopped') await this.#release();
    return { attempt };
  }

  /** The case has not begun, so it loses no attempt. */
  #excuse(error: unknown): Reply {
    if (this.call.signal.aborted) return LEFT;
    const refusal = asPlayproofError(error).message;
    this.#say(`cannot play: ${refusal}`);
    if (isDeviceProblem(error)) this.#isInDoubt = true;
    else this.#troubles = TROUBLES_TO_REST;
    return { ...LEFT, refusal: `${this.offer.label} cannot play: ${refusal}` };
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

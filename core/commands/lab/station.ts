import type { Job } from 'bullmq';
import type { Clock } from '../../base/clock.ts';
import { asPlayproofError, isDeviceProblem } from '../../base/errors.ts';
import { parseJsonLine } from '../../base/json-line.ts';
import { sleep } from '../../base/waiting.ts';
import { describeAttempt, hasFailed } from '../../model/suite/suite-verdict.ts';
import type { Call } from '../command.ts';
import type { Berth } from './berth.ts';
import { briefly, type Broker } from './broker.ts';
import {
  type Batch,
  batchKey,
  batchSchema,
  jobSchema,
  type LabJob,
  type Reply,
} from './protocol.ts';

const TICK_MS = 1000;
/** Without a case for this long, the phone is free for others. */
const IDLE_MS = 3000;
/** Asking opens the phone, and a case that finds it unready loses no attempt. */
const READY_CHECK_MS = 5000;
const TROUBLES_TO_REST = 3;
const REST_MS = 120_000;
/** A network folder can be slow to show a new project, so one that was refused is tried again. */
const REFUSAL_MS = 15_000;

type Taken = Job<unknown, Reply>;

interface Post {
  broker: Broker;
  /** What the lab calls the phone. */
  label: string;
  takeBerth: (batch: Batch) => Promise<Berth>;
  clock: Clock;
}

/** Has one phone on offer, and plays the cases that the queue gives it. */
export class Station {
  #berth: Berth | undefined;
  #releasing: Promise<unknown> = Promise.resolve();
  #playing: Promise<unknown> | undefined;
  #lastPlayedAt: number;
  /** Device problems in a row. */
  #troubles = 0;
  #isInDoubt = false;
  #isLeaving = false;
  /** The last suite that this host could not load, or has seen abort. */
  #refused: { batchId: string; until: number } | undefined;

  constructor(
    private readonly post: Post,
    private readonly call: Call,
  ) {
    this.#lastPlayedAt = post.clock.now();
  }

  /** Until the worker is stopped, or the phone is no longer wanted or ready. Returns how long it should then rest. */
  async serve(isWanted: () => boolean, isReady: () => Promise<boolean>): Promise<number> {
    const { broker, label, clock } = this.post;
    const taker = broker.takeJobs(
      (job) => this.#take(job),
      () => this.#berth?.stop(),
    );

    let checkedAt = clock.now();
    while (this.#isOpen && isWanted()) {
      await this.#tick();
      if (!this.#isOpen || !this.#isIdle || clock.now() - checkedAt < READY_CHECK_MS) continue;
      checkedAt = clock.now();
      // A case that has begun meanwhile holds the phone, which is then not ready for good reason.
      if (!(await isReady())) this.#isInDoubt ||= this.#isIdle;
    }

    this.#isLeaving = true;
    const closed = taker.close();
    // A suite that sees no phone on offer gives up, also on the case that is being played.
    while (this.#playing && !this.call.signal.aborted) await this.#tick();
    await this.#playing;
    await briefly(Promise.all([closed, broker.withdraw(label)]));
    void taker.disconnect().catch(() => {});
    await this.#release();
    return this.#troubles < TROUBLES_TO_REST ? 0 : REST_MS;
  }

  get #isOpen(): boolean {
    const isEnding = this.call.signal.aborted || this.#isLeaving;
    return !isEnding && !this.#isInDoubt && this.#troubles < TROUBLES_TO_REST;
  }

  get #isIdle(): boolean {
    return !this.#playing && this.post.clock.now() - this.#lastPlayedAt >= IDLE_MS;
  }

  async #tick(): Promise<void> {
    const { broker, label, clock } = this.post;
    await briefly(broker.offer(label));
    await sleep(clock, TICK_MS, this.call.signal).catch(() => {});
    await this.#lookAfterBerth();
  }

  async #lookAfterBerth(): Promise<void> {
    const berth = this.#berth;
    if (!berth) return;
    if (this.#isIdle) return this.#release();
    // The suite has been stopped, or has died.
    if ((await briefly(this.post.broker.redis.exists(batchKey(berth.batchId)))) === 0) berth.stop();
  }

  async #take(job: Taken): Promise<Reply> {
    const order = jobSchema.parse(job.data);
    const stored = await this.post.broker.redis.get(batchKey(order.batch));
    const batch = parseJsonLine(batchSchema, stored ?? '');
    if (!batch) return { attempt: null };
    if (this.#isForAnother(order) || !this.#isOpen) {
      // It comes straight back to the front of the queue.
      await sleep(this.post.clock, TICK_MS, this.call.signal).catch(() => {});
      return { attempt: null };
    }

    const reply = this.#play(order, batch, job).catch((error: unknown) =>
      this.#excuse(error, batch),
    );
    this.#playing = reply;
    return reply.finally(() => {
      this.#playing = undefined;
      this.#lastPlayedAt = this.post.clock.now();
    });
  }

  #isForAnother({ batch, avoid }: LabJob): boolean {
    const isRefused =
      this.#refused?.batchId === batch && this.post.clock.now() < this.#refused.until;
    return isRefused || avoid.includes(this.post.label);
  }

  async #play(order: LabJob, batch: Batch, job: Taken): Promise<Reply> {
    const isHeld = this.#berth?.batchId === batch.id && !this.#berth.isStopped();
    await (isHeld ? this.#releasing : this.#release());
    this.#berth ??= await this.post.takeBerth(batch);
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
    return { attempt: null, refusal: { phone: this.post.label, reason: message } };
  }

  #refuse({ id }: Batch): void {
    this.#refused = { batchId: id, until: this.post.clock.now() + REFUSAL_MS };
  }

  async #release(): Promise<void> {
    const berth = this.#berth;
    this.#berth = undefined;
    if (berth) this.#releasing = berth.release();
    await this.#releasing;
  }

  #say(words: string): void {
    this.call.report({ kind: 'status', message: `${this.post.label} ${words}` });
  }
}

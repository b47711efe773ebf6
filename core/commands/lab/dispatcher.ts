import { QueueEvents } from 'bullmq';
import { systemClock } from '../../base/clock.ts';
import { sleep } from '../../base/waiting.ts';
import type { Answer, Lab, Order } from '../../engine/suite/run-in-lab.ts';
import type { Notice } from '../../model/run-event.ts';
import type { Boot } from '../../model/suite/suite-result.ts';
import { briefly, type Broker } from './broker.ts';
import {
  type Batch,
  batchKey,
  QUEUE_NAME,
  type Reply,
  replySchema,
  startSchema,
} from './protocol.ts';

const TICK_MS = 1000;
/** A suite that is silent for this long counts as dead, and its cases are dropped. */
const BATCH_LIFE_S = 30;
/** After a stop, how long the workers have to hand in their last reports. */
const LAST_REPORTS_MS = 15_000;

export interface Dispatch {
  broker: Broker;
  batch: Batch;
  /** How long it waits while no phone is on offer. */
  waitMs: number;
  tell: (notice: Notice) => void;
  signal: AbortSignal;
}

interface Open {
  order: Order;
  onStart: (device: string, boot: Boot) => void;
  answer: (answer: Answer) => void;
  /** The phone that began it last. */
  device?: string;
}

/** A suite's side of the queue. An order has one job at a time, and only that job's reply counts. */
export class Dispatcher implements Lab {
  /** By the id of its job. */
  readonly #open = new Map<string, Open>();
  readonly #closing = new AbortController();
  readonly #events: QueueEvents;
  readonly #supervising: Promise<void>;
  /** When each phone that could play it was last on offer. */
  readonly #lastOffered = new Map<string, number>();
  #jobsMade = 0;
  #isWithdrawn = false;
  #stoppedAt = Infinity;
  #emptySince: number | undefined;
  /** The jobs that Redis did not have at the last look. */
  #missing = new Set<string>();
  /** The phones whose workers have said that they cannot play this suite. */
  readonly #refusers = new Set<string>();

  constructor(private readonly dispatch: Dispatch) {
    // Redis takes a connection's calls in order, so the batch is there before its first job.
    renew(dispatch).catch(() => {});
    const { options, firstEventId: lastEventId } = dispatch.broker;
    this.#events = new QueueEvents(QUEUE_NAME, { ...options, lastEventId })
      .on('error', () => {})
      .on('progress', ({ jobId, data }) => this.#noteStart(jobId, data))
      .on('stalled', ({ jobId }) => this.#noteSilence(jobId))
      .on('completed', ({ jobId, returnvalue }) => this.#noteReply(jobId, returnvalue))
      .on('failed', ({ jobId }) => this.#settle(jobId, 'lost'));
    this.#supervising = this.#supervise().catch(() => {});
  }

  play(order: Order, onStart: Open['onStart']): Promise<Answer> {
    return new Promise((answer) => this.#post({ order, onStart, answer }));
  }

  withdraw(): void {
    this.#isWithdrawn = true;
    void this.#removeWaiting();
  }

  async close(): Promise<void> {
    const { broker, batch } = this.dispatch;
    this.#closing.abort();
    await this.#supervising;
    await briefly(Promise.all([broker.redis.del(batchKey(batch.id)), this.#events.close()]));
    void this.#events.disconnect().catch(() => {});
  }

  #post(open: Open, isAgain = false): void {
    if (this.#isWithdrawn) return open.answer('withdrawn');
    const { broker, batch } = this.dispatch;
    const jobId = `${batch.id}-${++this.#jobsMade}`;
    this.#open.set(jobId, open);
    // A retry goes first, as it would on one phone.
    const lifo = isAgain || open.order.attempt > 1;
    const terms = { jobId, lifo, removeOnComplete: true, removeOnFail: true };
    const avoid = this.#hasAnother(open.order) ? open.order.avoid : [];
    // One that never arrived is found to be missing, and posted again.
    broker.queue.add('case', { batch: batch.id, ...open.order, avoid }, terms).catch(() => {});
  }

  /** Whether a phone that has not let this case down is on offer, or is still worth waiting for. */
  #hasAnother({ avoid }: Order): boolean {
    const since = systemClock.now() - this.dispatch.waitMs - 2 * TICK_MS;
    return [...this.#lastOffered].some(([phone, at]) => at >= since && !avoid.includes(phone));
  }

  #noteStart(jobId: string, data: unknown): void {
    const open = this.#open.get(jobId);
    const start = startSchema.safeParse(data).data;
    if (!open || !start) return;
    open.device = start.device;
    this.#refusers.delete(start.device);
    open.onStart(start.device, start.boot);
  }

  #noteSilence(jobId: string): void {
    const open = this.#open.get(jobId);
    if (!open) return;
    const whose = open.device === undefined ? 'A worker' : `The worker of ${open.device}`;
    const message = `${whose} has stopped answering. Case ${open.order.index} goes to another.`;
    this.dispatch.tell({ code: 'worker-lost', message });
  }

  #noteReply(jobId: string, reply: unknown): void {
    if (!this.#open.has(jobId)) return;
    const { attempt, refusal } = replySchema.safeParse(reply).data ?? {};
    if (refusal) this.#noteRefusal(refusal);
    if (!attempt) return this.#postAgain(jobId);
    if (attempt.status !== 'stopped' || this.dispatch.signal.aborted)
      return this.#settle(jobId, attempt);
    // A worker that is shut down stops its run. That says nothing of the case, but a finding does.
    if (attempt.findings.length === 0) return this.#postAgain(jobId);
    const error = 'Its worker was stopped.';
    this.#settle(jobId, { ...attempt, status: 'error', cause: 'device', error });
  }

  #noteRefusal({ phone, reason }: NonNullable<Reply['refusal']>): void {
    if (this.#refusers.has(phone)) return;
    this.#refusers.add(phone);
    this.dispatch.tell({ code: 'worker-refused', message: `${phone} cannot play: ${reason}` });
  }

  #postAgain(jobId: string): void {
    const open = this.#open.get(jobId);
    this.#open.delete(jobId);
    if (open) this.#post(open, true);
  }

  #settle(jobId: string, answer: Answer): void {
    this.#open.get(jobId)?.answer(answer);
    this.#open.delete(jobId);
  }

  async #supervise(): Promise<void> {
    const { broker, batch, signal } = this.dispatch;
    for (;;) {
      if (signal.aborted) {
        this.#stoppedAt = Math.min(this.#stoppedAt, systemClock.now());
        this.#isWithdrawn = true;
        // The workers see that it has gone, and stop their runs.
        await briefly(broker.redis.del(batchKey(batch.id)));
      } else {
        await briefly(renew(this.dispatch));
      }
      await (this.#isWithdrawn ? this.#removeWaiting() : this.#replaceVanished());
      const isDeserted = await this.#isDeserted();
      if (isDeserted || systemClock.now() > this.#stoppedAt + LAST_REPORTS_MS) await this.#giveUp();
      await sleep(systemClock, TICK_MS, this.#closing.signal);
    }
  }

  async #removeWaiting(): Promise<void> {
    const remove = async (jobId: string): Promise<void> => {
      const { queue } = this.dispatch.broker;
      // One that has just ended has gone too, and its reply is on its way.
      const isWaiting = (await queue.getJobState(jobId)) === 'waiting';
      if (isWaiting && (await queue.remove(jobId))) this.#settle(jobId, 'withdrawn');
    };
    await briefly(Promise.all([...this.#open.keys()].map(remove)));
    await this.#replaceVanished();
  }

  /** A Redis that restarts may have forgotten its queue. */
  async #replaceVanished(): Promise<void> {
    const { queue, redis } = this.dispatch.broker;
    const ids = [...this.#open.keys()];
    const found = await briefly(Promise.all(ids.map((id) => redis.exists(queue.toKey(id)))));
    const missing = ids.filter((_, place) => found?.[place] === 0);
    // At the first look, a job's reply may still be on its way. The last goes in first, to end up last.
    for (const id of missing.toReversed()) if (this.#missing.has(id)) this.#postAgain(id);
    this.#missing = new Set(missing);
  }

  async #isDeserted(): Promise<boolean> {
    const { broker, waitMs, tell } = this.dispatch;
    const phones = (await briefly(broker.phones())) ?? [];
    const willing = phones.filter((phone) => !this.#refusers.has(phone));
    for (const phone of willing) this.#lastOffered.set(phone, systemClock.now());
    // A shard may have no case at all.
    if (willing.length > 0 || this.#open.size === 0) {
      this.#emptySince = undefined;
      return false;
    }
    if (this.#emptySince === undefined) {
      this.#emptySince = systemClock.now();
      const message = `No phone is on offer for this suite. Waiting ${waitMs / 1000} s for a "playproof lab worker".`;
      tell({ code: 'lab-empty', message });
    }
    return systemClock.now() - this.#emptySince >= waitMs;
  }

  async #giveUp(): Promise<void> {
    this.#isWithdrawn = true;
    await this.#removeWaiting();
    for (const jobId of this.#open.keys()) this.#settle(jobId, 'withdrawn');
  }
}

function renew({ broker, batch }: Dispatch): Promise<unknown> {
  return broker.redis.set(batchKey(batch.id), JSON.stringify(batch), 'EX', BATCH_LIFE_S);
}

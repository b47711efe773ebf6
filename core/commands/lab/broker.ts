import { type Job, Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { messageOf, PlayproofError } from '../../base/errors.ts';
import { unstoppable, withDeadline } from '../../base/waiting.ts';
import type { Notice } from '../../model/run-event.ts';
import { type LabJob, PHONES_KEY, QUEUE_NAME, QUEUE_PREFIX, type Reply } from './protocol.ts';

const CONNECT_MS = 10_000;
const RECONNECT_MS = 1000;
/** Calls wait for as long as Redis is away, so those that must end are given this long. */
const PATIENCE_MS = 5000;
/** A phone that has not been heard of for this long is no longer on offer. */
const OFFER_S = 15;
/** A dead worker's case is with another after the first of these, and up to twice the second. */
const LOCK_MS = 10_000;
const STALL_CHECK_MS = 2000;
/** A case that takes workers down with it must not go on to take them all. */
const MOST_WORKERS_LOST = 2;

/** One phone's place at the queue. */
export interface Taker {
  /** Takes no more cases, and resolves once the last has been answered. */
  close(): Promise<void>;
  disconnect(): Promise<void>;
}

/** The lab's Redis or Valkey, and its queue of cases. It reconnects for as long as it is open. */
export class Broker {
  readonly queue: Queue<LabJob, Reply>;

  private constructor(
    readonly redis: Redis,
    /** Now by Redis's own clock. Whoever listens from it misses no reply, however quick. */
    readonly firstEventId: string,
  ) {
    this.queue = new Queue(QUEUE_NAME, this.options);
    this.queue.on('error', () => {});
  }

  static async connect(
    url: string,
    tell: (notice: Notice) => void,
    signal: AbortSignal,
  ): Promise<Broker> {
    const where = addressOf(url);
    const redis = new Redis(url, {
      password: process.env.PLAYPROOF_LAB_PASSWORD,
      lazyConnect: true,
      maxRetriesPerRequest: null,
      retryStrategy: () => RECONNECT_MS,
    });
    let said = 'no answer';
    redis.on('error', (error) => (said = messageOf(error) || said));
    const error = (): Error =>
      new PlayproofError(
        'lab-unavailable',
        `The lab at ${where} cannot be used (${said}). Start Redis or Valkey there, and check the address and its password.`,
      );
    try {
      const seconds = await withDeadline({ ms: CONNECT_MS, signal, error }, () =>
        redis.connect().then(() => secondsOn(redis)),
      );
      tellOfOutages(redis, where, tell);
      return new Broker(redis, `${seconds * 1000}-0`);
    } catch (cause) {
      redis.disconnect();
      throw signal.aborted ? cause : error();
    }
  }

  /** For BullMQ's classes. */
  get options(): { connection: Redis; prefix: string } {
    return { connection: this.redis, prefix: QUEUE_PREFIX };
  }

  /** Hands `take` one job at a time. `onLost` is told when its job has gone to another phone. */
  takeJobs(take: (job: Job<unknown, Reply>) => Promise<Reply>, onLost: () => void): Taker {
    return new Worker<unknown, Reply>(QUEUE_NAME, take, {
      ...this.options,
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      maxStalledCount: MOST_WORKERS_LOST,
    })
      .on('error', () => {})
      .on('lockRenewalFailed', onLost);
  }

  /** The phones on offer. */
  async phones(): Promise<string[]> {
    await this.redis.zremrangebyscore(PHONES_KEY, '-inf', (await secondsOn(this.redis)) - OFFER_S);
    return this.redis.zrange(PHONES_KEY, '0', '-1');
  }

  /** It lapses unless it is renewed. */
  async offer(phone: string): Promise<void> {
    await this.redis.zadd(PHONES_KEY, await secondsOn(this.redis), phone);
  }

  async withdraw(phone: string): Promise<void> {
    await this.redis.zrem(PHONES_KEY, phone);
  }

  async close(): Promise<void> {
    await briefly(this.queue.close());
    this.redis.disconnect();
  }
}

/** The hosts' own clocks need not agree. */
async function secondsOn(redis: Redis): Promise<number> {
  const [seconds] = await redis.time();
  return Number(seconds);
}

/** Undefined where a call to Redis fails, or takes too long. */
export function briefly<T>(call: Promise<T>): Promise<T | undefined> {
  const error = (): Error => new Error('Redis gives no answer.');
  return withDeadline({ ms: PATIENCE_MS, signal: unstoppable(), error }, () => call).catch(
    () => undefined,
  );
}

/** Without the password. */
function addressOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  const isRedis = parsed && /^rediss?:$/.test(parsed.protocol) && /^\/?\d*$/.test(parsed.pathname);
  if (isRedis && parsed.host && !/%(?![0-7][\da-f])/i.test(url)) return parsed.host;
  const message =
    "A lab's address is that of its Redis, such as redis://lab-host:6379. " +
    'Give a password that has punctuation as PLAYPROOF_LAB_PASSWORD.';
  throw new PlayproofError('bad-argument', message);
}

function tellOfOutages(redis: Redis, where: string, tell: (notice: Notice) => void): void {
  let isAway = false;
  redis.on('reconnecting', () => {
    if (!isAway)
      tell({ code: 'lab-away', message: `The lab at ${where} is away. Waiting for it.` });
    isAway = true;
  });
  redis.on('ready', () => {
    if (isAway) tell({ code: 'lab-back', message: `The lab at ${where} is back.` });
    isAway = false;
  });
}

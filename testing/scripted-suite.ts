import { PlayproofError } from '../core/base/errors.ts';
import { sleep, sleepUntil, unstoppable } from '../core/base/waiting.ts';
import type { CasePlayer } from '../core/engine/suite/attempt.ts';
import type { Spread } from '../core/engine/suite/plan.ts';
import { runSuite } from '../core/engine/suite/run-suite.ts';
import { type RunResult, runResultSchema } from '../core/model/run-result.ts';
import type { SuiteEvent, SuiteOutcome } from '../core/model/suite/suite-result.ts';
import { type Suite, suiteFileSchema } from '../core/model/suite/suite.ts';
import { VirtualClock } from './virtual-clock.ts';

const failure = { type: 'task_failure', severity: 'error', message: 'Timed out' };
const crash = { type: 'crash', severity: 'critical', message: 'It <crashed>' };
const deviceTrouble = { status: 'failed', cause: 'device', error: 'Gone', found: [failure] };

const RUNS = {
  ok: {},
  astray: {},
  restart: {},
  'no-steps': { steps: [] },
  'lost-at-landing': {},
  'stop-at-landing': {},
  fail: { status: 'failed', error: 'Timed out', found: [failure] },
  crash: { status: 'failed', error: 'Timed out', found: [crash, failure] },
  'crash-and-complete': { found: [crash] },
  agent: { status: 'agent_required', handoff: { node: 'Pay', instruction: 'Type hunter22' } },
  stop: { status: 'stopped', error: 'Stopped by user request' },
  hiccup: deviceTrouble,
  lost: deviceTrouble,
  throw: {},
};

/** How one attempt goes. */
export type Fate = keyof typeof RUNS;

export interface PlayedSuite extends SuiteOutcome {
  /** Each record as "case attempt boot status". */
  lines: string[];
  events: SuiteEvent[];
  /** Each attempt's `start_after`. */
  starts: (string | undefined)[];
  kept: SuiteOutcome[];
}

/** Runs a suite on virtual time. Its attempts meet `fates` in turn, and after those go well. */
export async function playSuite(fates: Fate[], fields: object = {}): Promise<PlayedSuite> {
  const clock = new VirtualClock();
  const stop = new AbortController();
  const starts: PlayedSuite['starts'] = [];
  const fate = (): Fate => fates[starts.length - 1] ?? 'ok';

  const player: CasePlayer = {
    serial: 'phone',
    isConnected: () => !fate().startsWith('lost'),
    async play(_turn, startAfter, onNode) {
      starts.push(startAfter);
      if (fate() === 'throw') throw new PlayproofError('write-failed', 'Cannot write /home/me/x');
      const bootMs = startAfter === undefined ? 5000 : 100;
      await sleep(clock, bootMs + 1000, stop.signal);
      if (fate() === 'restart') onNode('Start');
      onNode('Begin');
      if (fate() === 'stop') stop.abort();
      return resultOf(RUNS[fate()], bootMs);
    },
    async land() {
      if (fate() === 'lost-at-landing') throw new PlayproofError('device-lost', 'Gone');
      if (fate() === 'stop-at-landing') stop.abort();
      stop.signal.throwIfAborted();
      const landed = fate() !== 'astray';
      return { landed, landing_reason: landed ? null : 'No lobby', landing_screenshot: null };
    },
  };

  const events: SuiteEvent[] = [];
  const kept: SuiteOutcome[] = [];
  const outcome = await clock.run(
    runSuite({
      suite: suiteWith(fields),
      players: [player],
      clock,
      signal: stop.signal,
      emit: (event) => events.push(event),
      keep: async (soFar) => kept.push(soFar),
    }),
  );
  const lines = outcome.cases.map((each) =>
    [each.case, each.attempt, each.boot ?? '-', each.status].join(' '),
  );
  return { ...outcome, lines, events, starts, kept };
}

export interface Pool extends Spread {
  /** The cases, and how long each takes. */
  seconds: Record<string, number>;
  devices: string[];
  /** When each device is unplugged, in seconds. */
  lostAt?: Record<string, number | undefined>;
  /** A case that takes its device down. */
  fatal?: string;
  /** A case that has a device problem everywhere, and leaves its device well. */
  unreadable?: string;
  /** The devices on which no case begins. */
  locked?: string[];
}

/** Runs a suite of cases that all pass, on several devices and on virtual time. */
export function playOnPool({
  seconds,
  devices,
  lostAt = {},
  fatal,
  unreadable,
  locked = [],
  ...spread
}: Pool): Promise<SuiteOutcome> {
  const clock = new VirtualClock();
  const signal = unstoppable();
  const playerOf = (serial: string): CasePlayer => {
    let goneAt = 1000 * (lostAt[serial] ?? Infinity);
    const isConnected = (): boolean => clock.now() < goneAt;
    return {
      serial,
      isConnected,
      async play({ name }) {
        if (locked.includes(serial)) return resultOf({ ...RUNS.hiccup, steps: [] }, 0);
        const end = clock.now() + 1000 * (seconds[name] ?? 0);
        if (name === fatal) goneAt = Math.min(goneAt, end);
        await sleepUntil(clock, Math.min(end, goneAt), signal);
        return resultOf(isConnected() && name !== unreadable ? RUNS.ok : RUNS.lost, 0);
      },
      land: async () => ({ landed: true, landing_reason: null, landing_screenshot: null }),
    };
  };
  const suite = suiteWith({ cases: Object.keys(seconds) });
  const quietly = { emit: () => {}, keep: async () => {} };
  return clock.run(
    runSuite({ suite, players: devices.map(playerOf), clock, signal, ...quietly, ...spread }),
  );
}

export function suiteWith(fields: object): Suite {
  const file = suiteFileSchema.parse({
    cases: ['a', 'b', 'c'],
    resume_after: 'Lobby',
    case_entry: 'Begin',
    landing: { type: 'ocr', expected: 'Lobby' },
    ...fields,
  });
  const cases = file.cases.map(({ task: name, params }) => ({
    name,
    isRecipe: name === 'recipe',
    ownParams: new Map(),
    startUpParams: new Map(Object.entries(params).map(([key, value]) => [key, String(value)])),
    task: { name, entry: 'Start', nodes: new Map(), watchdogs: [], popups: [] },
  }));
  return { ...file, name: 'nightly', cases };
}

function resultOf(
  {
    status = 'completed',
    found = [],
    ...ending
  }: { status?: string; found?: object[]; steps?: object[] },
  bootMs: number,
): RunResult {
  const recognition = { channel: 'ocr', score: 1, center: null, text: '' };
  return runResultSchema.parse({
    ok: status === 'completed',
    status,
    error: null,
    handoff: null,
    run_id: '120000_abcdef',
    task: 'task',
    device: 'phone',
    started_at: '',
    finished_at: '',
    steps: [{ node: 'Begin', label: '1', t: bootMs, recognition, results: [] }],
    findings: found.map((each, seq) => ({ seq, node: null, time: '', evidence: {}, ...each })),
    popups_dismissed: [],
    node_stats: {},
    notices: [],
    report: {
      counts: {},
      run_dir: '',
      report_path: null,
      report_html_path: null,
      export_path: null,
    },
    ...ending,
  });
}

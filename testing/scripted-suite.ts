import { PlayproofError } from '../core/base/errors.ts';
import { sleep } from '../core/base/waiting.ts';
import type { CasePlayer } from '../core/engine/suite/attempt.ts';
import { runSuite } from '../core/engine/suite/run-suite.ts';
import { type RunResult, runResultSchema } from '../core/model/run-result.ts';
import type { SuiteEvent, SuiteOutcome } from '../core/model/suite/suite-result.ts';
import { suiteFileSchema } from '../core/model/suite/suite.ts';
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
      suite: { ...file, name: 'nightly', cases },
      player,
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

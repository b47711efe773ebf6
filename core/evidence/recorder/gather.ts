import { systemClock } from '../../base/clock.ts';
import { sleep } from '../../base/waiting.ts';
import type { LogEntry } from '../../device/logcat/log-line.ts';
import {
  type Evidence,
  type Finding,
  type Gathered,
  incidentExtraSchema,
} from '../../model/finding.ts';
import { conceal } from '../../model/secrets.ts';
import type { Frame } from '../../vision/frame.ts';
import { encodePng } from '../../vision/image-file.ts';
import type { ClipCutter } from './clip-cutter.ts';
import type { FlightRecorder } from './flight-recorder.ts';
import { pickLogLines } from './pick-log-lines.ts';
import type { RunFiles } from './run-files.ts';
import { recentFlow, type TimelineEntry } from './timeline.ts';
import type { Testimony } from './witness.ts';

// One function for each kind of evidence. Each takes what it needs at once, and writes it later.

/** A finding whose evidence is being gathered. */
export interface Case {
  finding: Finding;
  /** What the names of its files begin with. */
  stem: string;
  at: number;
  /** How long after `at` it was reported. */
  lagMs: number;
  /** When the app last crashed or was restarted. The log before that is another process's. */
  appBegunAt: number;
  flight: FlightRecorder;
  files: RunFiles;
  secrets: string[];
  /** Whether the run has done anything to the phone since. */
  hasMovedOn: () => boolean;
  /** Aborts once there is no point in waiting for what comes after the finding. */
  noMoreToCome: AbortSignal;
}

const NOTHING: Gathered = { evidence: {} };
const TIMELINE_VERSION = 1;
const EXCERPT_LINES = 40;
/** Less than this is within one frame. */
const LEAST_LAG_MS = 10;
/** The system's account of a failure follows it in the log. */
const LOG_AFTER_MS = 1000;

export async function gatherScreenshot(found: Case, judged: Frame | undefined): Promise<Gathered> {
  const seen = judged ? { value: judged } : await found.flight.witness.frame();
  if ('refusal' in seen) return missing('screenshot', seen.refusal);
  const screenshot = await found.files.write(`${found.stem}.png`, encodePng(seen.value));
  const afterMs = Math.min(found.lagMs, Math.round(seen.value.capturedAt - found.at));
  const lag = afterMs >= LEAST_LAG_MS && { screenshot_after_s: afterMs / 1000 };
  return { ...written('screenshot', screenshot), ...lag };
}

export async function gatherLosslessShot(found: Case): Promise<Gathered> {
  const { witness } = found.flight;
  if (!witness.isStreaming) return NOTHING;
  return keep(found, 'screenshot_exact', '_exact.png', await witness.losslessFrame(), encodePng);
}

export async function gatherUiDump(found: Case): Promise<Gathered> {
  const dump = await found.flight.witness.uiDump();
  return keep(found, 'ui_dump', '.xml', dump, async (xml) => conceal(xml, found.secrets));
}

export async function gatherTimeline(found: Case, events: TimelineEntry[]): Promise<Gathered> {
  const json = JSON.stringify(
    { schema_version: TIMELINE_VERSION, window_s: found.flight.settings.history_window_s, events },
    null,
    2,
  );
  const timeline = await found.files.write(`${found.stem}_timeline.json`, `${json}\n`);
  return { ...written('timeline', timeline), recent_flow: recentFlow(events) };
}

export async function gatherLog(found: Case): Promise<Gathered> {
  const { log, settings } = found.flight;
  if (!log) return NOTHING;
  await sleep(systemClock, LOG_AFTER_MS, found.noMoreToCome).catch(() => {});

  const entries = log.since(windowStart(found));
  const own = incidentExtraSchema.safeParse(found.finding.extra).data?.excerpt;
  const leadUp = log.since(Math.max(windowStart(found), found.appBegunAt), found.at);
  const excerptLines = Math.min(EXCERPT_LINES, settings.log_tail_lines);
  const pick = (from: LogEntry[], budget: number): string[] =>
    pickLogLines(from, budget, settings.logcat_evidence, own).map((line) =>
      conceal(line, found.secrets),
    );
  const text = pick(entries, settings.log_tail_lines)
    .map((line) => `${line}\n`)
    .join('');
  const logcat = await found.files.write(`${found.stem}_logcat.log`, text);
  return {
    ...written('logcat', logcat),
    log_excerpt: pick(entries, excerptLines),
    log_lead_up: pick(leadUp, excerptLines),
  };
}

/** @param saveHistory Writes the last steps' frames, which stand in where there is no video. */
export async function gatherVideo(
  found: Case,
  cutter: ClipCutter | null,
  saveHistory: () => Promise<string[]>,
): Promise<Gathered> {
  const { stem, at, flight } = found;
  const end = at + flight.settings.video_after_s * 1000;
  const made = (await cutter?.cut(stem, windowStart(found), end)) ?? 'findings.video is off.';
  if (typeof made === 'string') {
    const history = flight.settings.history ? await saveHistory() : [];
    return { ...missing('video', made), evidence: history.length > 0 ? { history } : {} };
  }

  const seconds = (time: number): number => Math.round(time - at) / 1000;
  const gapS = -seconds(made.at(-1)?.to ?? at);
  const note = `The video broke off ${gapS.toFixed(1)} s before the finding.`;
  return {
    evidence: { video: made.map(({ name }) => name) },
    video_spans: made.map(({ from, to }) => [seconds(from), seconds(to)]),
    ...(gapS > 0 && { evidence_notes: { video: note } }),
  };
}

export function windowStart({ at, flight }: Pick<Case, 'at' | 'flight'>): number {
  return at - flight.settings.history_window_s * 1000;
}

export function missing(kind: keyof Evidence, why: string): Gathered {
  return { evidence: {}, evidence_notes: { [kind]: why } };
}

function written(kind: keyof Evidence, name: string | undefined): Gathered {
  return name ? { evidence: { [kind]: name } } : missing(kind, 'It could not be written.');
}

/** The run does not wait for the phone's answer, so a reader must know where it has gone on. */
async function keep<Value>(
  found: Case,
  kind: keyof Evidence,
  ending: string,
  testimony: Testimony<Value>,
  encode: (value: Value) => Promise<string | Buffer>,
): Promise<Gathered> {
  if ('refusal' in testimony) return missing(kind, testimony.refusal);
  const isLate = found.hasMovedOn();
  const name = await found.files.write(found.stem + ending, encode(testimony.value));
  const note = 'The run had moved on while this was taken, so it may show a later screen.';
  return { ...written(kind, name), ...(name && isLate && { evidence_notes: { [kind]: note } }) };
}

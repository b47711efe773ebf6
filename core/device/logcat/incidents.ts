import { exceptionIn } from './engine-exceptions.ts';
import type { LogEntry } from './log-line.ts';
import { frameIn } from './stack-frames.ts';

/** A crash, an ANR, a game engine's exception or a silent death, of any process. */
export interface Incident {
  type: 'crash' | 'native_crash' | 'anr' | 'engine_exception' | 'process_died';
  pid: number | null;
  process: string | null;
  /** The kernel keeps only the last 15 characters of a name. */
  processMayBeCut: boolean;
  /** The line that announced it. */
  headline: string;
  /** The exception, signal or reason, where the log gives one. */
  cause: string | null;
  /** The top of the stack. Of a chain of exceptions, that of the first to be thrown. */
  frames: string[];
  excerpt: string[];
}

const EXCERPT_LINES = {
  crash: 20,
  native_crash: 12,
  anr: 10,
  engine_exception: 12,
  process_died: 0,
};
const TOP_FRAMES = 8;
const KERNEL_NAME_LENGTH = 15;
const TOMBSTONE_NAME = /^pid: (\d+), .*>>> ([^<>]+) <<</;
const TOMBSTONE_TAGS = ['DEBUG', 'CRASH'];
/** A dying process can announce itself twice. Pids are reused, but not this soon. */
const REMEMBERED_DEATHS = 16;
/** How many of the newest incidents a line may belong to. A game can throw on every frame. */
const MOST_INTERLEAVED = 64;

interface OpenIncident extends Incident {
  first: LogEntry;
}

/** Puts incidents together from log entries, which arrive interleaved with everything else. */
export class IncidentReader {
  #open: OpenIncident[] = [];
  #deaths: number[] = [];

  push(entry: LogEntry): void {
    const announced = announcement(entry);
    const owner = announced ? undefined : this.#ownerOf(entry);
    if (owner) return extend(owner, entry);

    const incident = announced ?? tombstoneAlone(entry);
    if (!incident) return;
    if (incident.pid !== null && (incident.type === 'crash' || incident.type === 'native_crash')) {
      if (this.#deaths.includes(incident.pid)) return;
      // An app that only quotes "FATAL EXCEPTION" lives on, and may yet crash.
      const hasDied = incident.type === 'native_crash' || entry.tag === 'AndroidRuntime';
      if (hasDied) this.#deaths = [incident.pid, ...this.#deaths].slice(0, REMEMBERED_DEATHS);
    }
    this.#open.push(incident);
  }

  /** Whether that process has been seen to crash. */
  hasCrashed(pid: number): boolean {
    return this.#deaths.includes(pid);
  }

  get hasOpen(): boolean {
    return this.#open.length > 0;
  }

  /** Whether a native crash still lacks its tombstone, which another process writes later. */
  get awaitsTombstone(): boolean {
    return this.#open.some(({ first, excerpt }) => first.tag === 'libc' && excerpt.length === 1);
  }

  /** Hands over the incidents begun so far, with what is known of them. */
  take(): Incident[] {
    return this.#open.splice(0).map(({ first: _first, ...incident }) => incident);
  }

  #ownerOf(entry: LogEntry): OpenIncident | undefined {
    if (!this.hasOpen) return undefined;
    const candidates = this.#open.slice(-MOST_INTERLEAVED).filter((open) => continues(open, entry));
    const namedPid = Number(TOMBSTONE_NAME.exec(entry.message)?.[1]);
    return candidates.find(({ pid }) => pid === namedPid) ?? candidates.at(-1);
  }
}

/** Whether the incident is, or could be, that of the app or one of its `:name` processes. */
export function mayBelongTo(incident: Incident, app: string): boolean {
  const { process, processMayBeCut, type } = incident;
  // Only tools run from a shell crash in Java without naming a process.
  if (process === null) return type !== 'crash';
  const name = process.replace(/:.*/, '');
  return processMayBeCut ? app.endsWith(name) : app === name;
}

function begin(type: Incident['type'], first: LogEntry, known: Partial<Incident>): OpenIncident {
  const unknown = { pid: null, process: null, processMayBeCut: false, cause: null, frames: [] };
  return { type, first, headline: first.message, excerpt: [first.line], ...unknown, ...known };
}

function announcement(entry: LogEntry): OpenIncident | undefined {
  const { message, pid, level } = entry;
  const exception = exceptionIn(entry);
  if (exception)
    return begin('engine_exception', entry, { pid, headline: exception, cause: exception });
  if (level !== 'E' && level !== 'F') return undefined;

  // Unity repeats the words in the error that it throws.
  if (message.includes('FATAL EXCEPTION') && !message.includes('java.lang.Error: FATAL')) {
    const process = message.includes('IN SYSTEM PROCESS') ? 'system_server' : null;
    return begin('crash', entry, { pid, process });
  }
  if (message.startsWith('Fatal signal')) {
    const process = /, pid \d+ \(((?:(?!, pid ).)+)\)/.exec(message)?.[1] ?? null;
    const processMayBeCut = process?.length === KERNEL_NAME_LENGTH;
    const cause = /signal .*?(?=,? in tid|$)/.exec(message)?.[0] ?? null;
    return begin('native_crash', entry, { pid, process, processMayBeCut, cause });
  }
  const frozen = /^ANR in (\S+)/.exec(message)?.[1];
  return frozen === undefined ? undefined : begin('anr', entry, { process: frozen });
}

/** Unity handles the signal itself, and then there is no "Fatal signal" line. */
function tombstoneAlone(entry: LogEntry): OpenIncident | undefined {
  const [, pid, process] = TOMBSTONE_NAME.exec(entry.message) ?? [];
  if (entry.tag !== 'CRASH' || !process) return undefined;
  return begin('native_crash', entry, { pid: Number(pid), process });
}

function continues({ first, type }: OpenIncident, entry: LogEntry): boolean {
  if (entry.pid === first.pid && entry.tag === first.tag) return entry.level === first.level;
  return (
    type === 'native_crash' && TOMBSTONE_TAGS.includes(entry.tag) && 'EF'.includes(entry.level)
  );
}

function extend(incident: OpenIncident, { line, message }: LogEntry): void {
  if (incident.excerpt.length < EXCERPT_LINES[incident.type]) incident.excerpt.push(line);
  if (incident.type === 'anr') return extendAnr(incident, message);

  const frame = frameIn(message);
  if (frame) {
    if (incident.frames.length < TOP_FRAMES) incident.frames.push(frame);
  } else if (incident.type !== 'engine_exception') {
    learnProcess(incident, message);
    learnCause(incident, message);
  }
}

function extendAnr(incident: Incident, message: string): void {
  const pid = /^PID: (\d+)/.exec(message)?.[1];
  if (pid) incident.pid ??= Number(pid);
  incident.cause ??= /^Reason: (.+)/.exec(message)?.[1] ?? null;
}

function learnProcess(incident: Incident, message: string): void {
  const [, tombstonePid, fullName] = TOMBSTONE_NAME.exec(message) ?? [];
  if (fullName && Number(tombstonePid) === incident.pid) {
    incident.process = fullName;
    incident.processMayBeCut = false;
  }
  incident.process ??= /^Process: ([^\s,]+)/.exec(message)?.[1] ?? null;
}

function learnCause(incident: OpenIncident, message: string): void {
  const deeper = /^(?:Caused by|Abort message): (.+)/.exec(message)?.[1];
  if (deeper) {
    incident.frames = [];
    const outer = incident.cause?.replace(/, caused by .*/, '');
    if (!outer?.includes(deeper)) incident.cause = outer ? `${outer}, caused by ${deeper}` : deeper;
  } else if (incident.type === 'native_crash') {
    incident.cause ??= /^signal \d+ .*/.exec(message)?.[0] ?? null;
  } else if (!/^(Process|PID): /.test(message)) {
    incident.cause ??= message;
  }
  // Unity dresses a signal up as a Java error.
  if (/java\.lang\.Error: .*signal \d+/.test(incident.cause ?? '')) incident.type = 'native_crash';
}

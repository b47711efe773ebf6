import type { LogEntry } from './log-line.ts';

/** A crash or an ANR, of any process. */
export interface Incident {
  type: 'crash' | 'native_crash' | 'anr';
  pid: number | null;
  process: string | null;
  /** The kernel keeps only the last 15 characters of a name. */
  processMayBeCut: boolean;
  /** The line that announced it. */
  headline: string;
  /** The exception, signal or reason, where the log gives one. */
  cause: string | null;
  excerpt: string[];
}

const EXCERPT_LINES = { crash: 20, native_crash: 12, anr: 10 };
const KERNEL_NAME_LENGTH = 15;
const TOMBSTONE_NAME = /^pid: (\d+), .*>>> (.+) <<</;
const TOMBSTONE_TAGS = ['DEBUG', 'CRASH'];
/** A dying process can announce itself twice. Pids are reused, but not this soon. */
const REMEMBERED_DEATHS = 16;

interface OpenIncident extends Incident {
  first: LogEntry;
}

/** Puts incidents together from log entries, which arrive interleaved with everything else. */
export class IncidentReader {
  #open: OpenIncident[] = [];
  #deaths: number[] = [];

  push(entry: LogEntry): void {
    if (entry.level !== 'E' && entry.level !== 'F') return;
    const announced = announcement(entry);
    const owner = announced ? undefined : this.#ownerOf(entry);
    if (owner) return extend(owner, entry);

    const incident = announced ?? tombstoneAlone(entry);
    if (!incident) return;
    if (incident.pid !== null && incident.type !== 'anr') {
      if (this.#deaths.includes(incident.pid)) return;
      // An app that only quotes "FATAL EXCEPTION" lives on, and may yet crash.
      const hasDied = incident.type === 'native_crash' || entry.tag === 'AndroidRuntime';
      if (hasDied) this.#deaths = [incident.pid, ...this.#deaths].slice(0, REMEMBERED_DEATHS);
    }
    this.#open.push(incident);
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
    const candidates = this.#open.filter((open) => continues(open, entry));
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
  const unknown = { pid: null, process: null, processMayBeCut: false, cause: null };
  return { type, first, headline: first.message, excerpt: [first.line], ...unknown, ...known };
}

function announcement(entry: LogEntry): OpenIncident | undefined {
  const { message, pid } = entry;
  if (message.includes('FATAL EXCEPTION')) {
    const process = message.includes('IN SYSTEM PROCESS') ? 'system_server' : null;
    return begin('crash', entry, { pid, process });
  }
  if (message.startsWith('Fatal signal')) {
    const process = /, pid \d+ \((.+)\)/.exec(message)?.[1] ?? null;
    const processMayBeCut = process?.length === KERNEL_NAME_LENGTH;
    return begin('native_crash', entry, { pid, process, processMayBeCut });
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
  if (entry.pid === first.pid && entry.tag === first.tag) return true;
  return type === 'native_crash' && TOMBSTONE_TAGS.includes(entry.tag);
}

function extend(incident: OpenIncident, { line, message }: LogEntry): void {
  if (incident.excerpt.length < EXCERPT_LINES[incident.type]) incident.excerpt.push(line);

  const [, tombstonePid, fullName] = TOMBSTONE_NAME.exec(message) ?? [];
  if (fullName && Number(tombstonePid) === incident.pid) {
    incident.process = fullName;
    incident.processMayBeCut = false;
  }
  incident.process ??= /^Process: ([^\s,]+)/.exec(message)?.[1] ?? null;

  if (incident.type === 'anr') {
    const pid = /^PID: (\d+)/.exec(message)?.[1];
    if (pid) incident.pid ??= Number(pid);
    incident.cause ??= /^Reason: (.+)/.exec(message)?.[1] ?? null;
  } else if (incident.type === 'crash' && incident.cause === null) {
    if (/^(Process|PID): /.test(message)) return;
    incident.cause = message;
    // Unity dresses a signal up as a Java error.
    if (/^java\.lang\.Error: .*signal \d+/.test(message)) incident.type = 'native_crash';
  }
}

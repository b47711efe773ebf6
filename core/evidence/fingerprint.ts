import { createHash } from 'node:crypto';
import { type Finding, incidentExtraSchema } from '../model/finding.ts';

type Subject = Pick<Finding, 'type' | 'node' | 'message' | 'extra'>;

const FRAMES_COMPARED = 3;
const SYSTEM_FRAME =
  /^(?:java|android|androidx|com\.android|kotlin|System|UnityEngine)\.| \/(?:apex|system)\//;

/**
 * Twelve hex digits that stay the same for one bug across runs, devices and builds. They are
 * stored, so a change here would split every user's history.
 */
export function fingerprintOf(finding: Subject, task: string): string {
  const identity = JSON.stringify([finding.type, ...identityOf(finding, task)]);
  return createHash('sha256').update(identity).digest('hex').slice(0, 12);
}

/** A crash is the same whichever task ran into it. Trouble with a step belongs to its task. */
function identityOf({ type, node, message, extra = {} }: Subject, task: string): unknown[] {
  switch (type) {
    case 'crash':
    case 'native_crash':
    case 'engine_exception': {
      const { process, cause, frames = [] } = incidentExtraSchema.safeParse(extra).data ?? {};
      // Every abort, and many an exception, begins in the same few frames of the system's.
      const own = frames.filter((frame) => !SYSTEM_FRAME.test(frame));
      const top = (own.length > 0 ? own : frames).slice(0, FRAMES_COMPARED).map(functionOf);
      // A stripped library names no function, and then only the place tells crashes apart.
      const isTelling = top.some((frame) => frame.includes('('));
      return isTelling
        ? [process, kindOf(cause ?? message), top]
        : [process, steady(cause ?? message), top, node];
    }
    case 'anr':
    case 'process_died':
      // There is no stack, so only the place tells two of them apart.
      return [extra.process, node];
    case 'watchdog':
      return [steady(message), extra.expected, node];
    case 'anomaly_node':
      return [node, steady(message)];
    case 'budget_exceeded':
      return [task, extra.budget];
    case 'task_failure':
      // What follows the colon is what one look happened to read.
      return extra.cause === 'device' ? ['device'] : [task, node, steady(message.split(': ')[0])];
    case 'text_fault':
      // A string is the same bug on whichever screen it shows.
      return [extra.kind, extra.identity];
    case 'sentinel_blank_screen':
      return [extra.process];
    case 'timeout_recovery':
    case 'unknown_popup_backoff':
    case 'change_unknown':
    case 'anchor_drift':
    case 'anchor_rot_suspect':
      return [task, node];
  }
}

/** The signal or the exception's class, without the details of one occurrence. */
function kindOf(cause: string): string {
  return /\bSIG[A-Z]+\b/.exec(cause)?.[0] ?? steady(cause.split(': ')[0]);
}

/** A frame without what every build changes: addresses, offsets, line numbers, install paths. */
function functionOf(frame: string): string {
  const bare = frame
    .replace(/^#\d+\s+pc\s+\w+\s+/, '')
    .replace(/\s*\((BuildId:|offset|at) [^)]*\)|\s*\[0x\w+\].*/g, '')
    .replace(/^\S*\//, '')
    .replace(/\+\d+|:\d+|\$\d+/g, '');
  return bare.trim();
}

function steady(text = ''): string {
  return text.replace(/\b0x[\da-f]+\b|\b[\da-f]{6,}\b|\d+/gi, '#');
}

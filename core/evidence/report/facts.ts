import type { z } from 'zod';
import {
  type Finding,
  incidentExtraSchema,
  isAboutItsNode,
  SEVERITIES,
} from '../../model/finding.ts';
import { SENTINEL_TASK } from '../../model/monitor.ts';
import type { AppBuild, DeviceFacts, RunReport } from '../../model/run-result.ts';
import { clip, formatDuration, joinPresent, timeInRun } from './format.ts';
import type { Words } from './words.ts';

// What the page, its Markdown and the JUnit file all say about a run and its findings.

const INCIDENTS = ['crash', 'native_crash', 'anr', 'engine_exception', 'process_died'];
const FRAMES_SHOWN = 8;

export const MAX_LINE_LENGTH = 300;
export const MAX_MESSAGE_LENGTH = 1000;

export type Incident = z.infer<typeof incidentExtraSchema>;

/** One bug: the first time that it showed, and the later ones. */
export interface Group {
  finding: Finding;
  repeats: Finding[];
}

/** Most severe first, and then in order of time. */
export function groupFindings(findings: Finding[]): Group[] {
  const groups = new Map<string, Group>();
  for (const finding of findings) {
    const key = `${finding.severity} ${finding.fingerprint ?? finding.seq}`;
    const group = groups.get(key);
    if (group) group.repeats.push(finding);
    else groups.set(key, { finding, repeats: [] });
  }
  const rank = ({ finding }: Group): number => SEVERITIES.indexOf(finding.severity);
  return [...groups.values()].sort((a, b) => rank(b) - rank(a));
}

export function incidentOf({ type, extra }: Finding): Incident | undefined {
  const incident = INCIDENTS.includes(type) && incidentExtraSchema.safeParse(extra).data;
  if (!incident) return undefined;
  return {
    ...incident,
    cause: incident.cause && clip(incident.cause, MAX_MESSAGE_LENGTH),
    frames: incident.frames.slice(0, FRAMES_SHOWN).map((frame) => clip(frame, MAX_LINE_LENGTH)),
  };
}

/** The cause, unless the message has said it already. */
export function untoldCause({ message }: Finding, { cause }: Incident): string {
  return cause && !clip(message, MAX_MESSAGE_LENGTH).includes(cause) ? cause : '';
}

export function isAnotherApps({ type, severity }: Finding): boolean {
  return severity === 'info' && ['crash', 'native_crash', 'anr'].includes(type);
}

export function titleOf(finding: Finding, words: Words): string {
  if (!isAnotherApps(finding)) return words.titles[finding.type];
  return finding.type === 'anr' ? words.otherAppHung : words.otherAppCrashed;
}

export function isSentinels({ task }: RunReport): boolean {
  return task === SENTINEL_TASK;
}

/** Such as "12.4 s into the run · after 'Buy'". */
export function momentOf(finding: Finding, report: RunReport, words: Words): string {
  const { node, time } = finding;
  if (isSentinels(report)) return time.slice(11, 19);
  const place = isAboutItsNode(finding) ? words.at : words.after;
  return joinPresent([
    words.into(formatDuration(timeInRun(report, time))),
    node !== null && place(clip(node, MAX_LINE_LENGTH)),
  ]);
}

export function describeProcess({ process, pid }: Incident): string {
  return joinPresent([process, typeof pid === 'number' && `(pid ${pid})`], ' ');
}

export function describeSystem(facts: DeviceFacts | null): string {
  return joinPresent([facts?.android && `Android ${facts.android}`, facts?.screen?.join('×')]);
}

/** Such as "1.4.2 (142)". */
export function describeVersion({ version_name, version_code }: AppBuild): string {
  return joinPresent([version_name, version_code !== null && `(${version_code})`], ' ');
}

/** The level of a logcat line, as `threadtime` or `brief` prints it. */
export function levelOf(line: string): string | undefined {
  return /^[\d\s:.+-]*([VDIWEFA])[ /]/.exec(line)?.[1];
}

/** A few lines for where there is no room for all: the system's account, or else what led up. */
export function tellingLines(finding: Finding, count: number): string[] {
  const account = incidentOf(finding)?.excerpt ?? [];
  const leadUp = finding.log_lead_up ?? finding.log_excerpt ?? [];
  const lines = account.length > 0 ? account.slice(0, count) : leadUp.slice(-count);
  return lines.map((line) => clip(line, MAX_LINE_LENGTH));
}

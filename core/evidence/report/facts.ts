import type { z } from 'zod';
import {
  type Finding,
  incidentExtraSchema,
  isAboutItsNode,
  isIncident,
  worstFirst,
} from '../../model/finding.ts';
import { SENTINEL_TASK } from '../../model/monitor.ts';
import type { AppBuild, DeviceFacts, RunReport } from '../../model/run-result.ts';
import {
  clip,
  clipLine,
  clipMessage,
  formatDuration,
  joinPresent,
  MAX_LINE_LENGTH,
  timeInRun,
} from './format.ts';
import type { Words } from './words.ts';

// What the page, its Markdown and the JUnit file all say about a run and its findings.

const FRAMES_SHOWN = 8;

type Incident = z.infer<typeof incidentExtraSchema>;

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
  return [...groups.values()].sort((a, b) => worstFirst(a.finding, b.finding));
}

export function incidentOf(finding: Finding): Incident | undefined {
  const incident = isIncident(finding) && incidentExtraSchema.safeParse(finding.extra).data;
  if (!incident) return undefined;
  return {
    ...incident,
    cause: incident.cause && clipMessage(incident.cause),
    frames: incident.frames.slice(0, FRAMES_SHOWN).map(clipLine),
  };
}

/** An incident's process, and its cause unless the message has said that already. Each has a name. */
export function incidentFacts(finding: Finding, words: Words): [name: string, fact: string][] {
  const { process, pid, cause } = incidentOf(finding) ?? {};
  const isUntold = cause && !clipMessage(finding.message).includes(cause);
  const facts: [string, string][] = [
    [words.process, joinPresent([process, typeof pid === 'number' && `(pid ${pid})`], ' ')],
    [words.cause, isUntold ? cause : ''],
  ];
  return facts.filter(([, fact]) => fact !== '');
}

/** Such as "3 times". False for a bug that showed once. */
export function timesOf({ repeats }: Group, words: Words): string | false {
  return repeats.length > 0 && words.times(repeats.length + 1);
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
  const { time } = finding;
  if (isSentinels(report)) return time.slice(11, 19);
  return joinPresent([
    words.into(formatDuration(timeInRun(report, time))),
    whereOf(finding, words, MAX_LINE_LENGTH),
  ]);
}

/** Such as "after 'Buy'", with at most `length` of the node's name. Empty where there is no node. */
export function whereOf(finding: Finding, words: Words, length: number): string {
  if (finding.node === null) return '';
  const phrase = isAboutItsNode(finding) ? words.at : words.after;
  return phrase(clip(finding.node, length));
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
  return lines.map(clipLine);
}

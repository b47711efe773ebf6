import { resolve } from 'node:path';
import { type Finding, FINDING_TITLES, worstFirst } from '../../model/finding.ts';
import type { RunResult } from '../../model/run-result.ts';
import { failingFindings, type FailOn, secondsTaken, verdictOf } from '../../model/verdict.ts';
import { incidentOf } from './facts.ts';
import { clipLine, joinPresent } from './format.ts';
import { type Markup, markup } from './markup.ts';

type Element = 'failure' | 'error' | 'skipped';

/** A run as one JUnit test case, which fails exactly when the command line does. */
export function renderJunit(result: RunResult, failOn: FailOn): string {
  const element = elementFor(result, failOn);
  const count = (kind: Element): number => Number(element === kind);
  const seconds = secondsTaken(result).toFixed(3);
  const findings = result.findings.toSorted(worstFirst);
  const lines = [...findings.map(describe).map(defuse), result.report.report_html_path ?? ''];
  const outcome =
    element &&
    markup`
      <${element} message="${messageFor(result, element === 'failure' ? findings[0] : undefined)}">${lines.join('\n')}</${element}>`;

  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="${result.task}" tests="1" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}" time="${seconds}" timestamp="${result.started_at.slice(0, 19)}">
    <properties>${properties(result)}
    </properties>
    <testcase name="${result.task}" classname="${result.device}" time="${seconds}">${outcome}
      <system-out>${[verdictOf(result), ...lines, ...attachments(result)].join('\n')}</system-out>
    </testcase>
  </testsuite>
</testsuites>
`.text;
}

/** JUnit's "error" is a test that could not be carried out. */
function elementFor({ status, cause, findings }: RunResult, failOn: FailOn): Element | undefined {
  if (cause === 'device') return 'error';
  if (status === 'failed' || failingFindings(findings, failOn).length > 0) return 'failure';
  return status === 'completed' ? undefined : 'skipped';
}

/** The one line that CI shows in its list. */
function messageFor(result: RunResult, worst: Finding | undefined): string {
  if (!worst || worst.type === 'task_failure') return result.error ?? verdictOf(result);
  const message = defuse(clipLine(worst.message));
  return `${verdictOf(result)}. ${FINDING_TITLES[worst.type]}: ${message}`;
}

function properties({ run_id, device, device_facts, app }: RunResult): Markup[] {
  const values = {
    run_id,
    'device.serial': device,
    'device.model': device_facts?.model,
    'device.android': device_facts?.android,
    'device.screen': device_facts?.screen?.join('x'),
    'app.package': app?.package,
    'app.version_name': app?.version_name,
    'app.version_code': app?.version_code,
  };
  return Object.entries(values)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => markup`\n      <property name="${name}" value="${value}"/>`);
}

function describe(finding: Finding): string {
  const { severity, type, node, message, fingerprint } = finding;
  const { process, cause, frames = [] } = incidentOf(finding) ?? {};
  const lines = [
    `[${severity}] ${type}${node === null ? '' : ` at '${node}'`}: ${message}`,
    process && `  process: ${process}`,
    cause && `  cause: ${cause}`,
    ...frames.map((frame) => `    ${frame}`),
    fingerprint && `  fingerprint: ${fingerprint}`,
  ];
  return joinPresent(lines, '\n');
}

/** Jenkins and GitLab show the files that are named so in a test's output. */
function attachments({ findings, report }: RunResult): string[] {
  const evidence = findings.flatMap((finding) => Object.values(finding.evidence).flat());
  const paths = [...evidence, report.report_html_path ?? []].flat();
  return [...new Set(paths)].map((path) => `[[ATTACHMENT|${resolve(report.run_dir, path)}]]`);
}

/** Text from the game must not make CI attach a file. */
export function defuse(text: string): string {
  return text.replace(/\[(?=\[[A-Z]+\|)/gi, '[ ');
}

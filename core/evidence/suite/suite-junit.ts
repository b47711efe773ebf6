import type { Attempt, SuiteResult } from '../../model/suite/suite-result.ts';
import {
  type Attempts,
  byCase,
  describeAttempt,
  ENDINGS,
  failingFindingsOf,
  lastOf,
  nameOfCase,
  reasonOf,
  type Verdict,
  VERDICT_NAMES,
  verdictOfCase,
} from '../../model/suite/suite-verdict.ts';
import type { FailOn } from '../../model/verdict.ts';
import { clipLine } from '../report/format.ts';
import { defuse } from '../report/junit.ts';
import { type Markup, markup } from '../report/markup.ts';

type Element = 'failure' | 'error' | 'skipped';

/** JUnit's "error" is a test that could not be carried out. */
const ELEMENTS: Record<Verdict, Element | undefined> = {
  failed: 'failure',
  flaky_with_findings: 'failure',
  with_findings: 'failure',
  device_problem: 'error',
  agent_required: 'skipped',
  stopped: 'skipped',
  skipped: 'skipped',
  flaky: undefined,
  passed: undefined,
};

/** A test case for each listed case. One fails exactly when it makes the command line fail. */
export function renderSuiteJunit(result: SuiteResult, failOn: FailOn): string {
  const cases = byCase(result.cases);
  const count = (kind: Element): number =>
    cases.filter((attempts) => ELEMENTS[verdictOfCase(attempts, failOn)] === kind).length;
  // CI tools fold test cases that share a name into one.
  const times = new Map<string, number>();
  const testCases = cases.map((attempts) => {
    const name = nameOfCase(attempts[0]);
    const time = (times.get(name) ?? 0) + 1;
    times.set(name, time);
    return testCase(time > 1 ? `${name} (${time})` : name, result, attempts, failOn);
  });

  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="${result.suite}" tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}" time="${result.duration_s.toFixed(3)}" timestamp="${result.started_at.slice(0, 19)}">
    <properties>
      <property name="device.serial" value="${result.device_id}"/>
      <property name="policy" value="${result.policy}"/>
      <property name="flaky" value="${result.summary.flaky}"/>
    </properties>${testCases}
    <system-out>${result.report_html_path}</system-out>
  </testsuite>
</testsuites>
`.text;
}

function testCase(name: string, result: SuiteResult, attempts: Attempts, failOn: FailOn): Markup {
  const verdict = verdictOfCase(attempts, failOn);
  const element = ELEMENTS[verdict];
  const seconds = attempts.reduce((sum, { duration_s }) => sum + duration_s, 0).toFixed(3);
  const [finding] = failingFindingsOf(attempts, failOn);
  const plain =
    verdict === 'skipped' ? `skipped. ${ENDINGS[result.status]}` : VERDICT_NAMES[verdict];
  const reason = finding?.message ?? reasonOf(lastOf(attempts), failOn) ?? plain;
  // A hand-off's instruction can hold a password, and JUnit files are published.
  const message = finding || verdict !== 'agent_required' ? reason : VERDICT_NAMES[verdict];
  const lines = verdict === 'skipped' ? [] : attempts.flatMap(describe).map(defuse);
  const attachments = attempts
    .flatMap(({ report_html_path, landing_screenshot }) => [report_html_path, landing_screenshot])
    .flatMap((path) => (path ? `[[ATTACHMENT|${path}]]` : []));
  const outcome =
    element &&
    markup`
      <${element} message="${defuse(clipLine(message))}">${lines.join('\n')}</${element}>`;
  return markup`
    <testcase name="${name}" classname="${result.suite}" time="${seconds}">${outcome}
      <system-out>${[VERDICT_NAMES[verdict], ...lines, ...attachments].join('\n')}</system-out>
    </testcase>`;
}

function describe(attempt: Attempt): string[] {
  const findings = attempt.findings
    .filter(({ type }) => type !== 'task_failure')
    .map(({ severity, type, message }) => `[${severity}] ${type}: ${message}`);
  const details = [...findings, attempt.error ?? attempt.landing_reason ?? []].flat();
  return [
    `Attempt ${attempt.attempt}: ${describeAttempt(attempt)}${attempt.device ? ` on ${attempt.device}` : ''}`,
    ...details.map((line) => `  ${line}`),
  ];
}

import type { Finding } from '../../model/finding.ts';
import type { RunResult } from '../../model/run-result.ts';
import { failingFindings, type FailOn, secondsTaken, verdictOf } from '../../model/verdict.ts';
import { markup } from './markup.ts';

type Element = 'failure' | 'error' | 'skipped';

/** A run as one JUnit test case, which fails exactly when the command line does. */
export function renderJunit(result: RunResult, failOn: FailOn): string {
  const element = elementFor(result, failOn);
  const count = (kind: Element): number => Number(element === kind);
  const seconds = secondsTaken(result).toFixed(3);
  const lines = [...result.findings.map(describe), result.report.report_html_path ?? ''];
  const outcome =
    element &&
    markup`
      <${element} message="${result.error ?? verdictOf(result)}">${lines.join('\n')}</${element}>`;

  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="${result.task}" tests="1" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}" time="${seconds}" timestamp="${result.started_at.slice(0, 19)}">
    <testcase name="${result.task}" classname="${result.device}" time="${seconds}">${outcome}
      <system-out>${[verdictOf(result), ...lines].join('\n')}</system-out>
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

function describe({ severity, type, node, message }: Finding): string {
  return `[${severity}] ${type}${node === null ? '' : ` at '${node}'`}: ${message}`;
}

import { isIncident } from '../../model/finding.ts';
import { toneOf } from '../../model/verdict.ts';
import {
  describeSystem,
  describeVersion,
  type Group,
  isAnotherApps,
  isSentinels,
  timesOf,
  titleOf,
} from './facts.ts';
import { clipLine, clipMessage, formatDuration, joinPresent, timeInRun } from './format.ts';
import { summaryAsMarkdown } from './markdown.ts';
import { type Markup, markup } from './markup.ts';
import { type HeaderFact, headerFacts, startFact } from './page-frame.ts';
import { copyButton, type Page } from './parts.ts';

const INDEX_ROWS = 10;

/** The verdict, and what was run where. */
export function header(groups: Group[], page: Page): Markup {
  const { report, words } = page;
  const { error, handoff, status } = report;
  const remarks = [
    error && likelyCause(groups, page),
    joinPresent([error, status === 'interrupted' && words.interrupted], ' '),
    handoff && words.handoff(handoff.node) + handoff.instruction,
    isSentinels(report) && words.sentinel,
  ];
  return markup`<header class="card verdict ${toneOf(report)}">
<div class="banner">
<p class="brand"><b>${words.report}</b> ${report.run_id}</p>
<h1>${words.verdict(report)}</h1>
${remarks.map((remark) => remark && markup`<p>${clipMessage(remark)}</p>`)}
${copyButton(words.copyRun, summaryAsMarkdown(report, groups, words))}
</div>
${headerFacts(facts(page))}
</header>`;
}

/** A run whose game has crashed ends in a timeout, which alone would mislead. */
function likelyCause(groups: Group[], { words }: Page): string | undefined {
  const isOfGame = ({ finding }: Group): boolean => isIncident(finding) && !isAnotherApps(finding);
  const finding = groups.find(isOfGame)?.finding;
  return finding && `${titleOf(finding, words)}: ${clipLine(finding.message)}`;
}

function facts({ report, words }: Page): HeaderFact[] {
  const { app, device, device_facts, steps, status } = report;
  const took = formatDuration(timeInRun(report, report.finished_at));
  const model = device_facts?.model;
  return [
    [words.device, model ?? device, joinPresent([describeSystem(device_facts), model && device])],
    [words.app, (app && describeVersion(app)) || words.unknown, app?.package ?? ''],
    [words.task, report.task, isSentinels(report) ? '' : words.stepCount(steps.length)],
    startFact(report.started_at, words),
    [status === 'interrupted' ? words.tookAtLeast : words.took, took, ''],
  ];
}

/** A single finding needs none. */
export function findingIndex(groups: Group[], { report, words }: Page): Markup | false {
  const rows = groups.slice(0, INDEX_ROWS).map((group) => {
    const { finding } = group;
    const { seq, severity, message, time } = finding;
    const aside = timesOf(group, words) || formatDuration(timeInRun(report, time));
    return markup`<a class="${severity}" href="#finding-${seq}"><span class="severity">${words.severities[severity]}</span><b>#${seq} ${titleOf(finding, words)}</b><span class="gist">${clipLine(message)}</span><small>${aside}</small></a>\n`;
  });
  const next = groups[INDEX_ROWS]?.finding;
  const rest = next && markup`<a href="#finding-${next.seq}">${words.moreBelow}</a>`;
  return (
    groups.length > 1 &&
    markup`<nav class="card index" aria-label="${words.findings}">${rows}${rest}</nav>`
  );
}

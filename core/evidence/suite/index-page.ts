import { worstFirst } from '../../model/finding.ts';
import type { Attempt, SuiteReport } from '../../model/suite/suite-result.ts';
import {
  type Attempts,
  byCase,
  isOnSeveralDevices,
  TONES,
  toneOfSuite,
  verdictOfCase,
} from '../../model/suite/suite-verdict.ts';
import { hrefOf } from '../report/file-paths.ts';
import { clipLine, formatDuration, joinPresent } from '../report/format.ts';
import { hostPathHider } from '../report/host-paths.ts';
import { type Markup, markup } from '../report/markup.ts';
import { type HeaderFact, headerFacts, htmlPage, startFact } from '../report/page-frame.ts';
import { SHARED_STYLE } from '../report/style.ts';
import { type Locale, WORDS, type Words } from '../report/words.ts';
import { INDEX_WORDS, type IndexWords } from './index-words.ts';

const MAX_FINDINGS = 5;
const POLICY =
  "default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'; base-uri 'none'";

const STYLE = markup`
.card.case { gap: 0; padding: 0; }
.card.case + .card.case { margin-top: 10px; }
.case h3 { display: flex; gap: 10px; align-items: center; padding: 12px 20px; font-size: 16px; }
.case h3 b { flex: 1; overflow-wrap: anywhere; }
.case h3 b small { margin-left: 6px; }
.case h3 small { font-weight: 400; }
.case h3 .severity { text-transform: none; }
.case h3 .severity::first-letter { text-transform: uppercase; }
.attempt { display: grid; gap: 6px; padding: 10px 20px 12px; border-top: 1px solid var(--line); font-size: 14px; }
.attempt > header { display: flex; flex-wrap: wrap; gap: 2px 12px; align-items: baseline; }
.attempt > header a { margin-left: auto; }
.attempt .severity { margin-right: 6px; }
.attempt img { display: block; max-width: 240px; max-height: 240px; border-radius: 7px; outline: 1px solid var(--line); }
.attempt > a { justify-self: start; }
`;

interface Page {
  words: Words;
  own: IndexWords;
  /** Takes this computer's paths out of a message of Playproof's own. */
  hide: (text: string) => string;
  namesDevices: boolean;
}

/** `index.html`: a suite's cases, with a link to the report of each attempt. */
export function renderIndexPage(report: SuiteReport, folder: string, locale: Locale): string {
  const page = {
    words: WORDS[locale],
    own: INDEX_WORDS[locale],
    hide: hostPathHider(folder),
    namesDevices: isOnSeveralDevices(report.cases),
  };
  const { own } = page;
  const body = markup`<body>
<main>
${header(report, page)}
<h2>${own.cases}</h2>
${byCase(report.cases).map((attempts) => caseCard(attempts, report.case_notes ?? [], page))}
<footer class="faint">${own.footer}</footer>
</main>
</body>`;
  return htmlPage({
    locale,
    policy: POLICY,
    title: `${report.suite} · ${own.describe(report)}`,
    style: markup`${SHARED_STYLE}${STYLE}`,
    body,
  });
}

function header(report: SuiteReport, page: Page): Markup {
  const { own } = page;
  const { status, aborted_at } = report;
  const remark = status === 'unfinished' ? own.unfinished : aborted_at && own.endedAt(aborted_at);
  return markup`<header class="card verdict ${toneOfSuite(report.cases)}">
<div class="banner">
<p class="brand"><b>${own.title}</b> ${report.suite_id}</p>
<h1>${own.describe(report)}</h1>
<p>${remark}</p>
</div>
${headerFacts(facts(report, page))}
</header>`;
}

function facts(report: SuiteReport, { words, own }: Page): HeaderFact[] {
  const { summary, policy, shard } = report;
  const saved = own.saved(summary.boots_skipped, seconds(summary.estimated_saved_s));
  return [
    [
      own.suite,
      report.suite,
      joinPresent([own.caseCount(summary.cases), shard && own.shard(shard.index, shard.count)]),
    ],
    [words.device, report.device_id, false],
    [
      own.policy,
      own.policies[policy],
      policy === 'restart_retry' && own.retries(report.max_retries),
    ],
    [own.coldStarts, summary.full_boots, summary.estimated_saved_s > 0 && saved],
    startFact(report.started_at, words),
    [words.took, seconds(report.duration_s), false],
  ];
}

function caseCard(attempts: Attempts, notes: string[], page: Page): Markup {
  const verdict = verdictOfCase(attempts);
  const [{ index, case: name, status, only_on }] = attempts;
  const note = clipLine(joinPresent([notes[index - 1], only_on]));
  const rows = attempts.map((attempt) => attemptRow(attempt, attempts.length > 1, page));
  return markup`<section class="card case ${TONES[verdict]}">
<h3><small>${index}</small><b>${name}${note && markup` <small>${note}</small>`}</b><span class="severity">${page.own.verdicts[verdict]}</span></h3>
${status !== 'skipped' && rows}</section>\n`;
}

function attemptRow(attempt: Attempt, isOneOfMany: boolean, page: Page): Markup {
  const { words, own, hide } = page;
  const { boot, handoff, report_html_path: report, landing_screenshot: frame } = attempt;
  const details = joinPresent([
    isOneOfMany && own.attempt(attempt.attempt),
    page.namesDevices && attempt.device,
    boot && own.boots[boot],
    words.stepCount(attempt.steps),
    seconds(attempt.duration_s),
  ]);
  const remarks = [
    attempt.error && hide(attempt.error),
    attempt.landing_reason && hide(attempt.landing_reason),
    handoff && words.handoff(handoff.node) + handoff.instruction,
  ];
  return markup`<div class="attempt">
<header><b>${endingOf(attempt, page)}</b><small>${details}</small>${report && markup`<a href="${hrefOf(report)}">${own.openReport}</a>`}</header>
${findingLines(attempt, page)}
${remarks.map((remark) => remark && markup`<p class="faint">${clipLine(remark)}</p>`)}
${frame && markup`<a href="${hrefOf(frame)}"><img src="${hrefOf(frame)}" alt="${own.landingFrame}"></a>`}
</div>\n`;
}

function endingOf({ status, cause, landed }: Attempt, { own }: Page): string {
  if (cause) return own.deviceProblem;
  return landed === false ? own.notLanded : own.endings[status];
}

/** Worst first. A failed run's own finding only repeats its error. */
function findingLines({ findings }: Attempt, { words, own }: Page): (Markup | false)[] {
  const ranked = findings.filter(({ type }) => type !== 'task_failure').toSorted(worstFirst);
  const lines = ranked
    .slice(0, MAX_FINDINGS)
    .map(
      ({ type, severity, message }) =>
        markup`<p class="${severity}"><span class="severity">${words.severities[severity]}</span><b>${words.titles[type]}</b> ${clipLine(message)}</p>\n`,
    );
  const more = ranked.length - lines.length;
  return [...lines, more > 0 && markup`<p class="faint">${own.moreFindings(more)}</p>`];
}

function seconds(count: number): string {
  return formatDuration(count * 1000);
}

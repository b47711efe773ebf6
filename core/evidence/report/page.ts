import { z } from 'zod';
import { type Finding, FINDING_TITLES, isAboutItsNode } from '../../model/finding.ts';
import type { RunReport, Step } from '../../model/run-result.ts';
import { describeHit } from '../../model/sighting.ts';
import { secondsTaken, toneOf, verdictOf } from '../../model/verdict.ts';
import { encodeRgbaPng, readImage } from '../../vision/image-file.ts';
import { type Markup, markup } from './markup.ts';
import { locateRunFile } from './run-files.ts';
import { REPORT_STYLE } from './style.ts';

/** One file that needs no other, and runs no script. */
export async function renderReportPage(report: RunReport, folder: string): Promise<string> {
  const images = new Map<number, Buffer | undefined>();
  for (const { seq, evidence } of report.findings) {
    const path = await locateRunFile(folder, evidence.screenshot ?? '');
    if (path) images.set(seq, await readImage(path).then(encodeRgbaPng, () => undefined));
  }
  const findings = report.findings.map((finding) =>
    findingCard(finding, report, images.get(finding.seq)),
  );
  const notices = report.notices.map(({ time, message }) => [elapsed(report, time), message]);

  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${report.task}: ${verdictOf(report)}</title>
<style>${REPORT_STYLE}</style>
</head>
<body>
<main>
${header(report)}
${findings.length > 0 && markup`<h2>Findings</h2>${findings}`}
${table('Notices', ['At', 'Notice'], notices)}
${table('Steps', ['At', 'Step', 'Node', 'Recognised'], report.steps.map(stepRow))}
${table('Nodes that needed help', HEALTH_COLUMNS, healthRows(report))}
</main>
</body>
</html>
`.text;
}

function header(report: RunReport): Markup {
  const { handoff, error, popups_dismissed } = report;
  const facts = {
    Task: report.task,
    Device: report.device,
    Started: report.started_at.replace(/T(.{8})\.\d+/, ' $1 '),
    Took: `${secondsTaken(report).toFixed(1)} s`,
    Steps: String(report.steps.length),
    'Popups dismissed': [...new Set(popups_dismissed)].join(', ') || 'none',
  };
  return markup`<header class="card ${toneOf(report)}">
<p class="faint">Playproof report ${report.run_id}</p>
<h1>${verdictOf(report)}</h1>
${error && markup`<p>${error}</p>`}
${handoff && markup`<p>At '${handoff.node}': ${handoff.instruction}</p>`}
<dl>${Object.entries(facts).map(([name, fact]) => markup`<div><dt>${name}</dt><dd>${fact}</dd></div>`)}</dl>
</header>`;
}

function findingCard(finding: Finding, report: RunReport, png: Buffer | undefined): Markup {
  const { seq, type, severity, node, message, time } = finding;
  const excerpt = z.array(z.string()).safeParse(finding.extra?.excerpt).data;
  const where =
    node === null
      ? 'before the first step'
      : `${isAboutItsNode(finding) ? 'at' : 'after'} '${node}'`;
  const frame =
    png &&
    markup`<label class="frame"><input type="checkbox" aria-label="Enlarge"><img alt="The screen at finding ${seq}" src="data:image/png;base64,${png.toString('base64')}"></label>`;

  return markup`<article class="card finding ${severity}">
<div class="story">
<h3><span class="severity">${severity}</span>${seq}. ${FINDING_TITLES[type]}</h3>
<p>${message}</p>
<p class="faint">${elapsed(report, time)} into the run, ${where} · <code>${type}</code></p>
${excerpt && markup`<details><summary>Log</summary><pre>${excerpt.join('\n')}</pre></details>`}
</div>
${frame}
</article>`;
}

function stepRow({ t, label, node, recognition, results }: Step): string[] {
  const failure = results.at(-1)?.ok === false ? ' (its action failed)' : '';
  return [`${(t / 1000).toFixed(1)} s`, label, node + failure, describeHit(recognition)];
}

const HEALTH_COLUMNS = ['Node', 'Found unaided', 'After a popup', 'After BACK', 'Timed out'];

function healthRows({ node_stats }: RunReport): (string | number)[][] {
  return Object.entries(node_stats).flatMap(([node, stats]) => {
    const helped = [stats.popup_assisted_hits, stats.back_assisted_hits, stats.timeout_recoveries];
    return helped.some(Boolean) ? [[node, stats.direct_hits, ...helped]] : [];
  });
}

function table(title: string, columns: string[], rows: (string | number)[][]): Markup | false {
  if (rows.length === 0) return false;
  return markup`<h2>${title}</h2>
<div class="card table"><table>
<thead><tr>${columns.map((column) => markup`<th>${column}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`)}</tbody>
</table></div>`;
}

function elapsed({ started_at }: RunReport, time: string): string {
  return `${secondsTaken({ started_at, finished_at: time }).toFixed(1)} s`;
}

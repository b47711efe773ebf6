import type { Finding } from '../../model/finding.ts';
import {
  type Group,
  incidentFacts,
  incidentOf,
  isAnotherApps,
  levelOf,
  momentOf,
  tellingLines,
  timesOf,
  titleOf,
} from './facts.ts';
import { fileLinks, fileNotes } from './finding-files.ts';
import { findingMedia, inPlaceOfVideo } from './finding-media.ts';
import { clipLine, clipMessage, joinPresent } from './format.ts';
import { findingAsMarkdown } from './markdown.ts';
import { type Markup, markup } from './markup.ts';
import { copyButton, leftOut, type Page, shapeOf, stepPicture } from './parts.ts';
import { reproductionOf } from './reproduction.ts';
import type { Words } from './words.ts';

const OPEN_INSTRUCTIONS = 8;
const LEAST_WORTH_FOLDING = 3;
const MOST_CAUSES = 12;
const LOG_LINES = 100;
const PRINTED_LOG_LINES = 10;

/** A whole bug report. `listed` holds the findings that the page has room to name. */
export function findingCard(group: Group, listed: Set<Finding>, page: Page): Markup {
  const { report, locale, words } = page;
  const { finding } = group;
  const { seq, severity, message, fingerprint } = finding;
  return markup`<article id="finding-${seq}" class="card finding ${severity}">
<div class="heading">
<h3><span class="severity">${words.severities[severity]}</span> #${seq} ${titleOf(finding, words)}</h3>
<p class="message">${clipMessage(message)}</p>
<p class="faint">${joinPresent([momentOf(finding, report, words), timesOf(group, words)])}</p>
${copyButton(words.copy, findingAsMarkdown(finding, report, locale))}
</div>
<div class="body">
${findingMedia(finding, page)}
<div class="story">
${isAnotherApps(finding) && markup`<p class="note">${words.notTheGame}</p>`}
${incidentSection(finding, words)}
${causes(finding, words)}
${stepsToReproduce(finding, page)}
${inPlaceOfVideo(finding, page)}
</div>
</div>
<div class="folds">${logs(finding, words)}${repeatList(group, listed, page)}</div>
<div class="files">
<p>${fileLinks(finding, page)}</p>
<p class="faint"><code>${finding.type}</code>${fingerprint && markup` · ${words.fingerprint} <code>${fingerprint}</code>`}</p>
${fileNotes(finding, page)}
</div>
</article>
`;
}

/** A finding in a line or two, with links to its files. */
export function briefFinding(finding: Finding, page: Page): Markup {
  const { report, words } = page;
  const { seq, severity, message } = finding;
  return markup`<article id="finding-${seq}" class="brief ${severity}">
<p><span class="severity">${words.severities[severity]}</span> <b>#${seq} ${titleOf(finding, words)}</b> ${clipLine(message)}</p>
<p class="faint">${momentOf(finding, report, words)} ${fileLinks(finding, page)}</p>
</article>
`;
}

export function repeatList({ repeats }: Group, listed: Set<Finding>, page: Page): Markup | false {
  const shown = repeats.filter((finding) => listed.has(finding));
  return (
    repeats.length > 0 &&
    markup`<details><summary>${page.words.repeats(repeats.length)}</summary>
${shown.map((finding) => briefFinding(finding, page))}${leftOut(repeats.length - shown.length, page.words)}
</details>`
  );
}

function incidentSection(finding: Finding, words: Words): Markup | undefined {
  const incident = incidentOf(finding);
  if (!incident) return undefined;
  const facts = incidentFacts(finding, words).map(
    ([name, fact]) => markup`<dt>${name}</dt><dd><code>${fact}</code></dd>`,
  );
  const frames = incident.frames.map(stackLine);
  return markup`${facts.length > 0 && markup`<dl class="incident">${facts}</dl>`}
${frames.length > 0 && markup`<section><h4>${words.stack}</h4><pre class="stack">${frames}</pre></section>`}`;
}

/** The message has the details. */
function causes({ diagnoses = [] }: Finding, words: Words): Markup | false {
  const rows = diagnoses
    .slice(0, MOST_CAUSES)
    .map(
      ({ node, cause }) =>
        markup`<dt>${clipLine(node)}</dt><dd><b>${words.causeName(cause)}</b></dd>`,
    );
  return (
    rows.length > 0 &&
    markup`<section><h4>${words.whyMissed}</h4><dl class="incident">${rows}</dl></section>`
  );
}

/** A long line may break anywhere but in its file's name and line number. */
function stackLine(frame: string): Markup {
  const place = /\(?[\w.]{0,28}(?::\d+){1,2}\)?$/.exec(frame)?.[0] ?? '';
  return markup`<span>${frame.slice(0, frame.length - place.length)}<i>${place}</i>\n</span>`;
}

function stepsToReproduce(finding: Finding, page: Page): Markup | false {
  const { report, assets, words } = page;
  const { instructions, omitted, lastTap } = reproductionOf(finding, report);
  if (instructions.length === 0) return false;

  const excess = instructions.length - OPEN_INSTRUCTIONS;
  const folded = excess >= LEAST_WORTH_FOLDING ? excess : 0;
  const list = (from: number, to?: number): Markup =>
    markup`<ol start="${omitted + from + 1}">${instructions.slice(from, to).map((text) => markup`<li>${text}</li>`)}</ol>`;
  const picture = lastTap && stepPicture(lastTap, page);
  const shape = shapeOf(assets.thumbnail(lastTap?.thumbnail)?.size);

  return markup`<section class="reproduce"><div>
<h4>${words.reproduce}</h4>
${folded > 0 && markup`<details><summary>${words.earlierSteps(omitted + folded)}</summary>${leftOut(omitted, words)}${list(0, folded)}</details>`}
${list(folded)}
${finding.evidence.task && markup`<p class="faint">${words.replayWith} <code>${finding.evidence.task}</code></p>`}
</div>
${picture && markup`<figure class="${shape}">${picture}<figcaption>${words.lastTap}</figcaption></figure>`}
</section>`;
}

function logs(finding: Finding, words: Words): Markup {
  const account = (incidentOf(finding)?.excerpt ?? []).slice(0, LOG_LINES);
  const printed = tellingLines(finding, PRINTED_LOG_LINES);
  return markup`${foldedLines(words.incidentLog, account, words)}
${foldedLines(words.log, finding.log_excerpt ?? [], words)}
${foldedLines(words.flow, finding.recent_flow ?? [], words)}
${printed.length > 0 && markup`<section class="on-paper"><h4>${words.log}</h4><pre>${printed.map(logLine)}</pre></section>`}`;
}

function foldedLines(title: string, lines: string[], words: Words): Markup | false {
  const { length } = lines;
  const count = length > LOG_LINES ? words.lastLines(LOG_LINES, length) : words.lines(length);
  return (
    length > 0 &&
    markup`<details><summary>${title} <small>${count}</small></summary><pre tabindex="0">${lines.slice(-LOG_LINES).map(logLine)}</pre></details>`
  );
}

function logLine(line: string): Markup {
  const level = levelOf(line);
  return markup`<span${level && markup` class="${level}"`}>${clipLine(line)}\n</span>`;
}

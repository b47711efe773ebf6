import type { Finding } from '../../model/finding.ts';
import type { RunReport, Step } from '../../model/run-result.ts';
import { describeHit } from '../../model/sighting.ts';
import { titleOf } from './facts.ts';
import { clipLine, formatDuration, joinPresent } from './format.ts';
import { type Markup, markup } from './markup.ts';
import { leftOut, type Page, shapeOf, stepPicture, table } from './parts.ts';
import { stepIndexOf } from './reproduction.ts';

const MAX_STILLS = 60;
const MAX_FLAGGED = 40;
const MAX_FLAGS_EACH = 3;
const MAX_TABLE_ROWS = 300;

export interface Still {
  step: Step;
  findings: Finding[];
}

/** Every step, or for a long run those at findings and an even sample. Findings come by rank. */
export function chooseStills(report: RunReport, findings: Iterable<Finding>): Still[] {
  const { steps } = report;
  const room = steps.length <= MAX_STILLS ? MAX_STILLS : MAX_FLAGGED;
  const chosen = new Map<number, Finding[]>();
  for (const finding of findings) {
    const index = Math.max(0, stepIndexOf(finding, report));
    if (!chosen.has(index) && chosen.size < room) chosen.set(index, []);
    chosen.get(index)?.push(finding);
  }
  const samples = steps.length <= MAX_STILLS ? steps.length : MAX_STILLS - chosen.size;
  for (let sample = 0; sample < samples; sample++) {
    const index = Math.round((sample * (steps.length - 1)) / Math.max(1, samples - 1));
    if (!chosen.has(index)) chosen.set(index, []);
  }
  return steps.flatMap((step, index) => {
    const flagged = chosen.get(index);
    return flagged ? { step, findings: flagged } : [];
  });
}

export function filmstrip(stills: Still[], page: Page): Markup | false {
  const { report, assets, words } = page;
  const { steps, popups_dismissed } = report;
  if (steps.length === 0) return false;

  const sizes = stills.flatMap(({ step }) => assets.thumbnail(step.thumbnail)?.size ?? []);
  const popups = clipLine([...new Set(popups_dismissed)].join(', '));
  const rows = steps.slice(-MAX_TABLE_ROWS).map((step) => {
    const action = joinPresent([step.does, hasFailed(step) && words.actionFailed]);
    return [formatDuration(step.t), step.label, step.node, describeHit(step.recognition), action];
  });
  return markup`<section id="steps"><h2>${words.steps}</h2>
<div class="card">
${stills.length < steps.length && markup`<p class="faint">${words.stepsShown(stills.length, steps.length)}</p>`}
<ol class="filmstrip ${shapeOf(sizes.at(-1))}">${stills.map((each) => still(each, page))}</ol>
${popups && markup`<p class="faint"><b>${words.popups}:</b> ${popups}</p>`}
<div class="folds"><details><summary>${words.stepTable}</summary>${leftOut(steps.length - rows.length, words)}${table(words.stepColumns, rows)}</details></div>
</div></section>`;
}

function still({ step, findings }: Still, page: Page): Markup {
  const { words } = page;
  const flags = findings
    .slice(0, MAX_FLAGS_EACH)
    .map(
      (finding) =>
        markup`<a class="flag ${finding.severity}" href="#finding-${finding.seq}">#${finding.seq} ${titleOf(finding, words)}</a>`,
    );
  return markup`<li class="${findings[0] && `flagged ${findings[0].severity}`}">
${stepPicture(step, page) ?? markup`<span class="shot blank"></span>`}
<b>${clipLine(step.node)}</b><small>${joinPresent([step.label, formatDuration(step.t)])}</small>
${hasFailed(step) && markup`<span class="flag error">${words.actionFailed}</span>`}${flags}
</li>`;
}

function hasFailed({ results }: Step): boolean {
  return results.at(-1)?.ok === false;
}

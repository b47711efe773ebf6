import type { Finding } from '../../model/finding.ts';
import type { RunReport } from '../../model/run-result.ts';
import {
  describeSystem,
  describeVersion,
  type Group,
  incidentFacts,
  incidentOf,
  isAnotherApps,
  momentOf,
  tellingLines,
  timesOf,
  titleOf,
  whereOf,
} from './facts.ts';
import { isRunFilePath } from './file-paths.ts';
import { clip, clipLine, clipMessage, formatDate, joinPresent } from './format.ts';
import { codeBlock, codeSpan, inlineText } from './markdown-text.ts';
import { reproductionOf } from './reproduction.ts';
import { type Locale, WORDS, type Words } from './words.ts';

const LOG_LINES = 30;
const HEADING_PART_LENGTH = 70;

/** A bug report that stands alone in a tracker. */
export function findingAsMarkdown(
  finding: Finding,
  report: RunReport,
  locale: Locale = 'en',
): string {
  const words = WORDS[locale];
  const incident = incidentOf(finding);
  const { severity, message, time, fingerprint, evidence, evidence_notes } = finding;
  const files = Object.values(evidence).flat().filter(isRunFilePath);
  const log = tellingLines(finding, LOG_LINES);

  return paragraphs([
    `## ${headingOf(finding, words)} (${words.severities[severity]})`,
    inlineText(clipMessage(message)),
    isAnotherApps(finding) && words.notTheGame,
    factList([
      ...runFacts(report, words),
      [words.when, inlineText(`${formatDate(time)} · ${momentOf(finding, report, words)}`)],
      ...incidentFacts(finding, words).map(([name, fact]): Fact => [name, codeSpan(fact)]),
      [words.fingerprint, codeSpan(fingerprint ?? '')],
      [words.files, files.map(codeSpan).join(', ')],
      [words.fileKinds.video, inlineText(evidence_notes?.video ?? '')],
    ]),
    stepsToReproduce(finding, report, words),
    incident && incident.frames.length > 0 && `### ${words.stack}\n\n${codeBlock(incident.frames)}`,
    log.length > 0 && `### ${words.log}\n\n${codeBlock(log)}`,
  ]);
}

/** What goes before the findings when the whole run is copied. */
export function summaryAsMarkdown(report: RunReport, groups: Group[], words: Words): string {
  const index = groups.map((group) => {
    const { finding } = group;
    const about = joinPresent([words.severities[finding.severity], timesOf(group, words)], ', ');
    const message = inlineText(clipLine(finding.message));
    return `1. **${titleOf(finding, words)}** (${about}): ${message}`;
  });
  return paragraphs([
    `# ${words.verdict(report)}`,
    inlineText(clipMessage(report.error ?? '')),
    factList([
      ...runFacts(report, words),
      [words.started, inlineText(formatDate(report.started_at))],
    ]),
    index.join('\n'),
  ]);
}

/** A ticket's title. A tracker would take "#5" for a link to its own fifth ticket. */
function headingOf(finding: Finding, words: Words): string {
  const { seq, message } = finding;
  const gist = inlineText(clip(incidentOf(finding)?.cause ?? message, HEADING_PART_LENGTH));
  const where = inlineText(whereOf(finding, words, HEADING_PART_LENGTH));
  return `${seq}. ${joinPresent([titleOf(finding, words), joinPresent([gist, where])], ': ')}`;
}

type Fact = [name: string, markdown: string | null | undefined];

function runFacts({ app, device, device_facts, task, run_id }: RunReport, words: Words): Fact[] {
  const phone = joinPresent([device_facts?.model, describeSystem(device_facts)]);
  return [
    [words.app, app && joinPresent([codeSpan(app.package), inlineText(describeVersion(app))], ' ')],
    [words.device, joinPresent([inlineText(phone), codeSpan(device)])],
    [words.task, joinPresent([inlineText(task), codeSpan(run_id)])],
  ];
}

function stepsToReproduce(finding: Finding, report: RunReport, words: Words): string {
  const { instructions, omitted } = reproductionOf(finding, report);
  if (instructions.length === 0) return '';
  const items = instructions.map((text, index) => `${omitted + index + 1}. ${inlineText(text)}`);
  return paragraphs([
    `### ${words.reproduce}`,
    omitted > 0 && words.more(omitted),
    items.join('\n'),
  ]);
}

function factList(facts: Fact[]): string {
  return joinPresent(
    facts.map(([name, value]) => value && `- **${name}:** ${value}`),
    '\n',
  );
}

function paragraphs(blocks: (string | false | undefined)[]): string {
  return joinPresent(blocks, '\n\n');
}

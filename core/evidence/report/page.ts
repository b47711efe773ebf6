import { createHash } from 'node:crypto';
import type { Finding } from '../../model/finding.ts';
import type { RunReport } from '../../model/run-result.ts';
import { Assets, type Wanted } from './assets.ts';
import { type Group, groupFindings } from './facts.ts';
import { chooseStills, filmstrip, type Still } from './filmstrip.ts';
import { briefFinding, findingCard, repeatList } from './finding-card.ts';
import { linkedFiles } from './finding-files.ts';
import { historyOf } from './finding-media.ts';
import { withoutHostPaths } from './host-paths.ts';
import { MAP_STYLE, mapPictures, mapSection } from './map/section.ts';
import { type Markup, markup } from './markup.ts';
import { htmlPage } from './page-frame.ts';
import { leftOut, type Page } from './parts.ts';
import { reproductionOf } from './reproduction.ts';
import { nodeHealth, notices } from './run-health.ts';
import { REPORT_SCRIPT } from './script.ts';
import { REPORT_STYLE } from './style.ts';
import { findingIndex, header } from './summary.ts';
import { vitalsCharts } from './vitals-charts.ts';
import { type Locale, WORDS } from './words.ts';

// These keep the page fit to e-mail, however long the run.
const MAX_CARDS = 30;
const MAX_LISTED = 500;
const MAX_THUMBNAILS = 200;

const POLICY = [
  "default-src 'none'",
  'img-src data:',
  "media-src 'self' file:",
  "style-src 'unsafe-inline'",
  `script-src 'sha256-${createHash('sha256').update(REPORT_SCRIPT.text).digest('base64')}'`,
  "base-uri 'none'",
].join('; ');

/** `report.html`, with the images from the run's folder inside. No file's state makes it throw. */
export async function renderReportPage(
  recorded: RunReport,
  folder: string,
  locale: Locale = 'en',
): Promise<string> {
  const report = withoutHostPaths(recorded, folder);
  const words = WORDS[locale];
  const groups = groupFindings(report.findings).slice(0, MAX_LISTED);
  const firsts = groups.map(({ finding }) => finding);
  const listed = [...firsts, ...groups.flatMap(({ repeats }) => repeats)].slice(0, MAX_LISTED);
  const stills = chooseStills(report, listed);
  const assets = await Assets.load(folder, wanted(report, firsts, listed, stills));
  const page: Page = { report, assets, locale, words };

  const sections = [
    header(groups, page),
    findingsSection(groups, new Set(listed), page),
    mapSection(page),
    filmstrip(stills, page),
    vitalsCharts(listed, page),
    nodeHealth(page),
    notices(page),
  ];
  const body = markup`<body data-copied="${words.copied}" data-copy-by-hand="${words.copyByHand}">
<main>
${sections}
${groups.length > 0 && markup`<footer class="faint">${words.footer}</footer>`}
</main>
<script>${REPORT_SCRIPT}</script>
</body>`;
  return htmlPage({
    locale,
    policy: POLICY,
    title: `${report.task}: ${words.verdict(report)}`,
    style: markup`${REPORT_STYLE}${report.map && MAP_STYLE}${assets.styleSheet()}`,
    body,
  });
}

function wanted(report: RunReport, firsts: Finding[], listed: Finding[], stills: Still[]): Wanted {
  const inFull = firsts.slice(0, MAX_CARDS);
  const thumbnails = [
    ...stills.flatMap(({ step }) => step.thumbnail ?? []),
    ...inFull.flatMap((finding) => reproductionOf(finding, report).lastTap?.thumbnail ?? []),
    ...inFull.flatMap(historyOf),
  ];
  return {
    frames: [
      ...inFull.flatMap(({ evidence }) => evidence.screenshot ?? []),
      ...mapPictures(report),
    ],
    thumbnails: [...new Set(thumbnails)].slice(0, MAX_THUMBNAILS),
    links: listed.flatMap(linkedFiles),
  };
}

function findingsSection(groups: Group[], listed: Set<Finding>, page: Page): Markup | false {
  const { report, words } = page;
  if (groups.length === 0) return false;
  const briefs = groups
    .slice(MAX_CARDS)
    .map((group) => [briefFinding(group.finding, page), repeatList(group, listed, page)]);
  const grouped = groups.reduce((sum, { repeats }) => sum + 1 + repeats.length, 0);

  return markup`<section id="findings"><h2>${words.findings}</h2>
${findingIndex(groups, page)}
${groups.slice(0, MAX_CARDS).map((group) => findingCard(group, listed, page))}
${briefs.length > 0 && markup`<div class="card briefs"><h3>${words.otherFindings}</h3>${briefs}${leftOut(report.findings.length - grouped, words)}</div>`}
</section>`;
}

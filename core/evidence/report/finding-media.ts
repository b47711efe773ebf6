import type { Finding, Mark } from '../../model/finding.ts';
import { areaOf, boxOf, intersect, type Size } from '../../model/geometry.ts';
import { hrefOf } from './file-paths.ts';
import { clipLine, formatClock, joinPresent } from './format.ts';
import { type Markup, markup } from './markup.ts';
import { type Page, percent, shapeOf } from './parts.ts';
import type { Words } from './words.ts';

const LEAD_IN_S = 4;
const MAX_MARKS = 12;
const MAX_HISTORY = 12;

/** The frame and the videos. */
export function findingMedia(finding: Finding, page: Page): Markup | false {
  const shape = shapeOf(page.assets.frame(finding.evidence.screenshot)?.size);
  const figures = [frameFigure(finding, page), ...videoFigures(finding, page)].filter(Boolean);
  return figures.length > 0 && markup`<div class="media ${shape}">${figures}</div>`;
}

function frameFigure({ seq, evidence, marks = [] }: Finding, page: Page): Markup | undefined {
  const { assets, words } = page;
  const frame = assets.frame(evidence.screenshot);
  if (!frame) return undefined;
  const { size, src, className } = frame;
  const shown = marks
    .slice(0, MAX_MARKS)
    .map((mark) => ({ ...mark, box: intersect(mark.box, boxOf(size)) }))
    .filter(({ box }) => areaOf(box) > 0);
  const legend = shown.map(
    ({ kind, label }) =>
      markup`<span class="key ${kind}">${joinPresent([words.marks[kind], clipLine(label)], ': ')}</span>`,
  );
  return markup`<figure class="frame">
<label class="shot"><input type="checkbox" aria-label="${words.enlarge}"><img class="${className}" alt="${words.frameOf(seq)}" width="${size.width}" height="${size.height}" src="${src}">${shown.map((mark) => markBox(mark, size))}</label>
<figcaption>${distinct(legend)}<a href="${hrefOf(evidence.screenshot ?? '')}">${words.fileKinds.screenshot}, ${size.width}×${size.height}</a></figcaption>
</figure>`;
}

/** A node that is sought in several places has one key. */
function distinct(keys: Markup[]): Markup[] {
  return [...new Map(keys.map((key) => [key.text, key])).values()];
}

function markBox({ kind, box: [x1, y1, x2, y2] }: Mark, { width, height }: Size): Markup {
  const corner = `left:${percent(x1, width)};top:${percent(y1, height)}`;
  const extent = `width:${percent(x2 - x1, width)};height:${percent(y2 - y1, height)}`;
  return markup`<i class="mark ${kind}" style="${corner};${extent}"></i>`;
}

/** Only a script can tell whether the file came along, so without one there is just the link. */
function videoFigures({ evidence, video_spans }: Finding, { assets, words }: Page): Markup[] {
  return (evidence.video ?? []).flatMap((path, index) => {
    if (!assets.has(path)) return [];
    const { start, caption } = cueOf(video_spans?.[index], words);
    return markup`<figure class="video">
<video controls muted playsinline hidden preload="metadata" src="${hrefOf(path)}" data-start="${start.toFixed(1)}"></video>
<figcaption><a href="${hrefOf(path)}">${words.fileKinds.video}</a>${caption && ` · ${caption}`}</figcaption>
<p class="absent" hidden>${words.videoLeftBehind(path)}</p>
</figure>`;
  });
}

/** Where a video starts to play, and what it shows. */
function cueOf(
  span: [number, number] | undefined,
  words: Words,
): { start: number; caption: string } {
  if (!span) return { start: 0, caption: '' };
  const [from, to] = span;
  if (from > 0) return { start: 0, caption: words.afterEvent };
  const start = Math.max(0, Math.min(to, 0) - from - LEAD_IN_S);
  return { start, caption: to < 0 ? words.beforeEvent : words.eventAt(formatClock(-from)) };
}

export function historyOf({ evidence }: Finding): string[] {
  return (evidence.history ?? []).slice(-MAX_HISTORY);
}

/** Why there is no video, and the frames that stand in for it. */
export function inPlaceOfVideo(finding: Finding, { assets, words }: Page): Markup | false {
  const { evidence, evidence_notes } = finding;
  if (evidence.video?.some((path) => assets.has(path))) return false;
  const frames = historyOf(finding).flatMap((path, index) => {
    const picture = assets.thumbnail(path);
    if (!picture) return [];
    return markup`<a class="shot ${shapeOf(picture.size)}" href="${hrefOf(path)}"><span class="${picture.className}" role="img" aria-label="${words.history} ${index + 1}"></span></a>`;
  });
  const why = evidence_notes?.video;
  return markup`${why && markup`<p class="note"><b>${words.noVideo}</b> ${why}</p>`}
${frames.length > 0 && markup`<section><h4>${words.history}</h4><div class="history">${frames}</div></section>`}`;
}

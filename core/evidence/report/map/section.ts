import type { RunReport } from '../../../model/run-result.ts';
import type { ScreenMap } from '../../../model/screen-map.ts';
import { type Markup, markup } from '../markup.ts';
import { leftOut, type Page, table } from '../parts.ts';
import { MapDrawing } from './drawing.ts';
import { MAP_WORDS, type MapWords } from './words.ts';

const MAX_SCREENS = 80;
const MAX_REFUSED = 200;

export const MAP_STYLE = markup`
.map { overflow-x: auto; }
.map > svg { margin: 0 auto; font-size: 12.5px; }
.map svg svg { width: revert-layer; }
.map path { stroke: var(--tone, var(--faint)); stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round; }
.map .onward text { fill: var(--tone, var(--ink)); }
.map .back path { stroke-width: 1; }
.map .screen text, .map .end text { text-anchor: middle; }
.map .rim { stroke: var(--tone, var(--line)); stroke-width: 1.5; }
.map .bad .rim, .map :target .rim { stroke-width: 3.5; }
.map :target .rim { stroke: var(--accent); }
.map .name { fill: var(--ink); font-weight: 600; }
.map .elsewhere { fill: var(--accent); }
.map .number circle { fill: var(--ink); stroke: var(--card); stroke-width: 2; }
.map .count rect { fill: var(--mixed); stroke: var(--card); stroke-width: 2; }
.map .number text, .map .count text { fill: var(--card); font-size: 11px; font-weight: 700; }
.map .refused { fill: #ffb02055; stroke: #ffb020; stroke-width: 2; vector-effect: non-scaling-stroke; }
.map .end rect { fill: var(--tone, var(--sunken)); stroke: var(--tone, var(--line)); }
.map .end.bad text { fill: var(--card); font-weight: 700; }
.map-key { display: flex; flex-wrap: wrap; gap: 4px 22px; }
.map-key b { margin-right: 5px; color: var(--tone, inherit); }
@media print { .map > svg { min-width: 0 !important; } }
`;

export function mapPictures({ map }: RunReport): string[] {
  return map?.screens.slice(0, MAX_SCREENS).map(({ thumbnail }) => thumbnail) ?? [];
}

/** What an exploration has found of the app, and what it kept away from. */
export function mapSection(page: Page): Markup | false {
  const { map } = page.report;
  if (!map || map.screens.length === 0) return false;
  const words = MAP_WORDS[page.locale];
  const { legend } = words;
  const remarks = [
    words.count(map.screens.length, map.refused.length),
    map.ended ? words.endings[map.ended] : words.cutShort,
    map.screens.length > MAX_SCREENS ? words.drawn(MAX_SCREENS) : '',
  ];
  const drawn = { ...map, screens: map.screens.slice(0, MAX_SCREENS) };

  return markup`<section id="map"><h2>${words.map}</h2>
<div class="card">
<p>${remarks.join(' ')}</p>
<div class="map" tabindex="0">${new MapDrawing(drawn, page, words).draw()}</div>
<p class="map-key faint"><span><b>→</b>${legend.onward}</span><span><b>⇠</b>${legend.back}</span><span><b style="color:var(--accent)">→ 1</b>${legend.elsewhere}</span><span><b class="mixed">⊘</b>${legend.refused}</span></p>
${refusals(map, page, words)}
</div></section>`;
}

function refusals({ screens, refused }: ScreenMap, page: Page, words: MapWords): Markup | false {
  const names = new Map(screens.map(({ number, name }) => [number, name]));
  const rows = refused
    .slice(0, MAX_REFUSED)
    .map(({ screen, label, harm, reason }) => [
      `${screen}. ${names.get(screen) ?? ''}`,
      label,
      words.harms[harm],
      reason,
    ]);
  return (
    rows.length > 0 &&
    markup`<section id="refused"><h4>${words.refused}</h4>${table(words.refusedColumns, rows)}${leftOut(refused.length - rows.length, page.words)}</section>`
  );
}

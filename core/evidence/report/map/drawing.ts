import type { Size } from '../../../model/geometry.ts';
import type { MapEdge, MapScreen, ScreenMap } from '../../../model/screen-map.ts';
import { titleOf } from '../facts.ts';
import { type Markup, markup } from '../markup.ts';
import type { Page } from '../parts.ts';
import { type Branch, treeOf } from './tree.ts';
import type { MapWords } from './words.ts';

const SHOT = { tall: 96, wide: 168 };
const GAP = { x: 96, y: 22 };
const MARGIN = 26;
const LINE = 16;
const PILL_HEIGHT = 44;
const TRUNK = 12;
const MOST_LABELS = 2;
const MOST_ELSEWHERE = 4;
/** Of a Latin letter, on average. A Chinese character takes two. */
const LETTER_WIDTH = 6.4;
/** Any smaller and the labels cannot be read, so a wider map scrolls. */
const LEAST_SCALE = 0.7;

interface Placed {
  branch: Branch;
  x: number;
  /** Of its middle, where arrows meet it. */
  y: number;
  children: Placed[];
}

/** The map as SVG, from left to right. */
export class MapDrawing {
  readonly #shot: Size;
  #right = 0;
  #bottom = 0;

  constructor(
    private readonly map: ScreenMap,
    private readonly page: Page,
    private readonly words: MapWords,
  ) {
    const [across = 9, down = 16] = map.screens[0]?.size ?? [];
    const width = across > down ? SHOT.wide : SHOT.tall;
    this.#shot = { width, height: Math.round((width * down) / (across || 1)) };
  }

  draw(): Markup {
    const parts = treeOf(this.map).map((root) => this.#subtree(this.#place(root, MARGIN)));
    const [width, height] = [this.#right + MARGIN, this.#bottom + GAP.y / 2];
    return markup`<svg viewBox="0 0 ${width} ${height}" style="max-width:${width}px;min-width:${Math.round(width * LEAST_SCALE)}px" role="group" aria-label="${this.words.map}">${parts}</svg>`;
  }

  /** A screen is level with its first child, so the main line stays straight. */
  #place(branch: Branch, x: number, level?: number): Placed {
    const half = (branch.screen ? this.#shot.height : PILL_HEIGHT) / 2;
    const y = level ?? this.#bottom + GAP.y + half;
    const next = x + this.#shot.width + GAP.x;
    const children = branch.children
      .toSorted((a, b) => Number(!a.screen) - Number(!b.screen))
      .map((child, index) => this.#place(child, next, index === 0 ? y : undefined));
    const lines = branch.screen ? 1 + Math.min(branch.elsewhere.size, MOST_ELSEWHERE) : 0;
    this.#right = Math.max(this.#right, x + this.#shot.width);
    this.#bottom = Math.max(this.#bottom, y + half + lines * LINE + 4);
    return { branch, x, y, children };
  }

  #subtree(placed: Placed): Markup {
    const { screen } = placed.branch;
    return markup`${placed.children.map((child) => this.#arrows(placed, child))}
${screen ? this.#screen(screen, placed) : this.#end(placed)}
${placed.children.map((child) => this.#subtree(child))}`;
  }

  #arrows(parent: Placed, { branch, x, y }: Placed): Markup {
    const start = parent.x + this.#shot.width;
    const [left, right] = [start + TRUNK, x - 3];
    const bend = y === parent.y ? '' : `H${left - 6}q6 0 6 6V${y - 6}q0 6 6 6`;
    const label = (edges: MapEdge[], top: (lines: number) => number): Markup => {
      const names = this.#namesOf(edges);
      const rest = names.length - MOST_LABELS;
      const lines = names.slice(0, MOST_LABELS).map((name, index) => {
        const more = index === MOST_LABELS - 1 && rest > 0 ? ` +${rest}` : '';
        return fitted(name, right - left - 4 - more.length * LETTER_WIDTH) + more;
      });
      return markup`<text text-anchor="middle"><title>${names.join(', ')}</title>${lines.map(
        (line, index) =>
          markup`<tspan x="${(left + right) / 2}" y="${top(lines.length) + index * (LINE - 2)}">${line}</tspan>`,
      )}</text>`;
    };
    const onward = markup`<g class="onward ${branch.finding !== undefined && 'bad'}"><path d="M${start} ${parent.y}${bend}H${right}m-6 -4l6 4l-6 4"/>${label(branch.onward, (lines) => y + 6 - lines * (LINE - 2))}</g>`;
    const back =
      branch.back.length > 0 &&
      markup`<g class="back"><path stroke-dasharray="3 3" d="M${right} ${y + 14}H${left + 8}"/><path d="M${left + 13} ${y + 10}l-5 4l5 4"/>${label(branch.back, () => y + 31)}</g>`;
    return markup`${onward}${back}`;
  }

  #screen(screen: MapScreen, { branch, x, y }: Placed): Markup {
    const { width, height } = this.#shot;
    const picture = this.page.assets.frame(screen.thumbnail);
    const refused = this.map.refused.filter((each) => each.screen === screen.number);
    const marks = refused.map(
      ({ bbox }) =>
        bbox &&
        markup`<rect class="refused" x="${bbox[0]}" y="${bbox[1]}" width="${bbox[2] - bbox[0]}" height="${bbox[3] - bbox[1]}"/>`,
    );
    const room = width + 2 * MARGIN;
    const elsewhere = [...branch.elsewhere].slice(0, MOST_ELSEWHERE).map(([to, edges], index) => {
      const names = this.#namesOf(edges).join(', ');
      return markup`<a href="#screen-${to}"><text class="elsewhere" x="${width / 2}" y="${height + (index + 2) * LINE}"><title>${names}</title>${fitted(names, room - 36)} → ${to}</text></a>`;
    });
    const hasCrashed = branch.children.some(({ finding }) => finding !== undefined);

    return markup`<g id="screen-${screen.number}" class="screen ${hasCrashed && 'bad'}" transform="translate(${x} ${y - height / 2})"><title>${screen.name}</title>
<svg width="${width}" height="${height}" viewBox="0 0 ${screen.size[0]} ${screen.size[1]}">${picture && markup`<image href="${picture.src}" width="${screen.size[0]}" height="${screen.size[1]}"/>`}${marks}</svg>
<rect class="rim" width="${width}" height="${height}" rx="3"/>
<g class="number"><circle r="10"/><text y="4">${screen.number}</text></g>
${refused.length > 0 && markup`<a class="count" href="#refused" aria-label="${this.words.refused}"><rect x="${width - 24}" y="-9" width="34" height="18" rx="9"/><text x="${width - 7}" y="4">⊘ ${refused.length}</text></a>`}
<text class="name" x="${width / 2}" y="${height + LINE}">${fitted(screen.name, room)}</text>${elsewhere}</g>`;
  }

  #end({ branch, x, y }: Placed): Markup {
    const { report, words } = this.page;
    const { width } = this.#shot;
    const finding = report.findings.find(({ seq }) => seq === branch.finding);
    const lines = finding ? [`#${finding.seq}`, titleOf(finding, words)] : [this.words.leftApp];
    const top = y + 4 - ((lines.length - 1) * LINE) / 2;
    const pill = markup`<rect x="${x}" y="${y - PILL_HEIGHT / 2}" width="${width}" height="${PILL_HEIGHT}" rx="10"/>${lines.map(
      (line, index) =>
        markup`<text x="${x + width / 2}" y="${top + index * LINE}">${fitted(line, width - 6)}</text>`,
    )}`;
    return finding
      ? markup`<a class="end bad" href="#finding-${finding.seq}"><title>${lines.join(' ')}</title>${pill}</a>`
      : markup`<g class="end">${pill}</g>`;
  }

  #namesOf(edges: MapEdge[]): string[] {
    const names = edges.map(({ action, label = '' }) =>
      action === 'tap' || action === 'fill' ? label : this.words.actions[action],
    );
    return [...new Set(names)];
  }
}

/** SVG neither wraps text nor cuts it. */
function fitted(text: string, width: number): string {
  const widthOf = (letter: string): number => LETTER_WIDTH * (letter > '\u2e7f' ? 1.9 : 1);
  const letters = Array.from(text.slice(0, 200));
  let left = width;
  const kept = letters.filter((letter) => (left -= widthOf(letter)) >= 0);
  return kept.length === letters.length ? text : `${kept.slice(0, -1).join('').trimEnd()}…`;
}

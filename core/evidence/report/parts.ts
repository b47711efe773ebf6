import { orientLike, type Size } from '../../model/geometry.ts';
import type { RunReport, Step } from '../../model/run-result.ts';
import type { Assets } from './assets.ts';
import { clipLine } from './format.ts';
import { type Markup, markup } from './markup.ts';
import type { Locale, Words } from './words.ts';

/** What every section of the page is made from. */
export interface Page {
  report: RunReport;
  assets: Assets;
  locale: Locale;
  words: Words;
}

export function shapeOf(size: Size | undefined): 'wide' | 'tall' {
  return size && size.width > size.height ? 'wide' : 'tall';
}

/** A step's thumbnail, with a ring where it tapped. */
export function stepPicture(step: Step, { report, assets }: Page): Markup | undefined {
  const picture = assets.thumbnail(step.thumbnail);
  if (!picture) return undefined;
  const { tap } = step;
  const screen = report.device_facts?.screen;
  const display = screen && orientLike({ width: screen[0], height: screen[1] }, picture.size);
  const ring =
    tap &&
    display &&
    markup`<i class="tap" style="left:${percent(tap[0], display.width)};top:${percent(tap[1], display.height)}"></i>`;
  return markup`<span class="shot"><span class="${picture.className}" role="img" aria-label="${clipLine(step.node)}"></span>${ring}</span>`;
}

export function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(2)}%`;
}

/** The script shows it: without one, it could do nothing. */
export function copyButton(label: string, markdown: string): Markup {
  return markup`<button type="button" hidden aria-live="polite" data-markdown="${markdown}">${label}</button>`;
}

export function table(columns: string[], rows: (string | number)[][]): Markup {
  const cell = (value: string | number): Markup => markup`<td>${clipLine(String(value))}</td>`;
  return markup`<div class="table" tabindex="0"><table>
<thead><tr>${columns.map((column) => markup`<th>${column}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map(cell)}</tr>\n`)}</tbody>
</table></div>`;
}

/** Says how many of a list did not fit. */
export function leftOut(count: number, words: Words): Markup | false {
  return count > 0 && markup`<p class="faint">${words.more(count)}</p>`;
}

import { isAtLeast, type Severity } from '../../model/finding.ts';
import { clamp } from '../../model/geometry.ts';
import { type Markup, markup } from './markup.ts';

const HEIGHT = 16;
const LETTER_WIDTH = 5;
const MOST_LISTED = 3;

interface Marker {
  seq: number;
  severity: Severity;
  x: number;
}

interface Badge {
  markers: Marker[];
  /** It gives the badge its colour and its link. */
  worst: Marker;
  label: string;
  left: number;
  width: number;
}

/** A numbered line for each finding. Numbers that would overlap share a badge. */
export function chartMarkers(markers: Marker[], bottom: number, chartWidth: number): Markup[] {
  const badges: Badge[] = [];
  for (const marker of markers.toSorted((a, b) => a.x - b.x)) {
    let badge = badgeOf([marker], marker, chartWidth);
    let last = badges.at(-1);
    while (last && last.left + last.width > badge.left) {
      const worst = isAtLeast(last.worst.severity, badge.worst.severity) ? last.worst : badge.worst;
      badge = badgeOf([...last.markers, ...badge.markers], worst, chartWidth);
      badges.pop();
      last = badges.at(-1);
    }
    badges.push(badge);
  }
  return badges.map((badge) => draw(badge, bottom));
}

function draw({ markers, worst, label, left, width }: Badge, bottom: number): Markup {
  const places = new Set(markers.map(({ x }) => Math.round(x)));
  const lines = [...places].map((x) => `M${x} 10V${bottom}`).join('');
  return markup`<a class="event ${worst.severity}" href="#finding-${worst.seq}"><path d="${lines}"/><rect x="${left}" y="2" width="${width}" height="${HEIGHT}" rx="${HEIGHT / 2}"/><text x="${left + width / 2}" y="13" text-anchor="middle">${label}</text></a>`;
}

function badgeOf(markers: Marker[], worst: Marker, chartWidth: number): Badge {
  const label = labelOf(markers.map(({ seq }) => seq).sort((a, b) => a - b));
  const width = Math.max(HEIGHT, label.length * LETTER_WIDTH + 8);
  const middle = ((markers[0]?.x ?? 0) + (markers.at(-1)?.x ?? 0)) / 2;
  const left = Math.round(clamp(middle - width / 2, 0, chartWidth - width));
  return { markers, worst, label, left, width };
}

function labelOf(numbers: number[]): string {
  const [first = 0, last = 0] = [numbers[0], numbers.at(-1)];
  const isUnbroken = last - first === numbers.length - 1;
  if (isUnbroken && last > first) return `${first}–${last}`;
  return numbers.length <= MOST_LISTED ? numbers.join(',') : `${first}…${last}`;
}

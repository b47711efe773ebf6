import type { Severity } from '../../model/finding.ts';
import { clamp } from '../../model/geometry.ts';
import { entryOf } from '../../base/maps.ts';
import { chartMarkers } from './chart-markers.ts';
import { formatClock } from './format.ts';
import { type Markup, markup } from './markup.ts';

const WIDTH = 320;
const HEIGHT = 140;
const PLOT = { left: 34, right: 310, top: 22, bottom: 120 };
const COLUMNS = 140;

export interface Reading {
  t: number;
  value: number;
}

interface Chart {
  label: string;
  readings: Reading[];
  limit: { value: number; label: string } | undefined;
  events: { seq: number; severity: Severity; t: number }[];
  /** Times across which no line is drawn, in order. */
  breaks: number[];
  duration: number;
}

export function lineChart({ label, readings, limit, events, breaks, duration }: Chart): Markup {
  const points = thin(readings, duration);
  const top = roundUp(Math.max(limit?.value ?? 0, ...points.map(({ value }) => value)));
  const x = (t: number): number => between(PLOT.left, PLOT.right, t / duration);
  const y = (value: number): number => between(PLOT.bottom, PLOT.top, value / top);
  const across = (value: number): string => `M${PLOT.left} ${y(value)}H${PLOT.right}`;

  const grid = [0, top / 2, top].map(
    (value) =>
      markup`<path class="grid" d="${across(value)}"/><text x="${PLOT.left - 5}" y="${y(value) + 3}" text-anchor="end">${value}</text>`,
  );
  const budget =
    limit &&
    markup`<g class="budget"><path d="${across(limit.value)}"/><text x="${PLOT.left + 3}" y="${y(limit.value) + (y(limit.value) < PLOT.top + 12 ? 11 : -4)}">${limit.label}</text></g>`;
  const markers = chartMarkers(
    events.map((event) => ({ ...event, x: x(event.t) })),
    PLOT.bottom,
    WIDTH,
  );
  const lines = splitAt(points, breaks).map((part) => {
    const line = part.map(({ t, value }) => `${x(t)} ${y(value)}`).join('L');
    const [from, to] = [x(part[0]?.t ?? 0), x(part.at(-1)?.t ?? 0)];
    const end = y(part.at(-1)?.value ?? 0);
    return markup`<path class="area" d="M${from} ${PLOT.bottom}L${line}L${to} ${PLOT.bottom}"/><path class="line" d="M${line}"/><circle class="last" cx="${to}" cy="${end}" r="2.5"/>`;
  });

  return markup`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="group" aria-label="${label}">
${grid}
<text x="${PLOT.left}" y="${HEIGHT - 5}">0:00</text><text x="${PLOT.right}" y="${HEIGHT - 5}" text-anchor="end">${formatClock(duration / 1000)}</text>
${lines}
${markers}${budget}
</svg>`;
}

function between(from: number, to: number, fraction: number): number {
  return Math.round(10 * (from + (to - from) * clamp(fraction, 0, 1))) / 10;
}

/** Keeps each column's lowest and highest reading, so that hours of them lose no spike. */
function thin(readings: Reading[], duration: number): Reading[] {
  const columns = new Map<number, [low: Reading, high: Reading]>();
  for (const reading of readings) {
    const column = Math.floor(clamp(reading.t / duration, 0, 1) * COLUMNS);
    const [low, high] = columns.get(column) ?? [reading, reading];
    columns.set(column, [
      reading.value < low.value ? reading : low,
      reading.value >= high.value ? reading : high,
    ]);
  }
  return [...new Set([...columns.values()].flat())].sort((a, b) => a.t - b.t);
}

/** A top for the scale that is a round number, and has a whole half. */
function roundUp(most: number): number {
  const step = Math.max(2, 2 * 10 ** Math.floor(Math.log10(Math.max(most, 1) / 2)));
  return Math.max(step, Math.ceil(most / step) * step);
}

function splitAt(points: Reading[], breaks: number[]): Reading[][] {
  const parts = new Map<number, Reading[]>();
  for (const point of points) {
    const part = breaks.findLastIndex((time) => time <= point.t);
    entryOf(parts, part, () => []).push(point);
  }
  return [...parts.values()];
}

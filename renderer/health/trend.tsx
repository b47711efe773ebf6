import './health.css';
import type { ReactNode } from 'react';
import { fallbackRate, type TrendPoint } from '../../core/model/health.ts';
import { formatDay, userLocale } from '../library/format-time.ts';
import { messages } from '../ui/messages.ts';

const WIDTH = 140;
const HEIGHT = 26;
const WIDEST_DAY = 14;
const DOT_RADIUS = 1.75;
/** The room above the bars is the drift dots'. */
const TALLEST_BAR = HEIGHT - 6;
const SHORTEST_BAR = 2;

const text = messages({
  trend: [
    (first: string, last: string) => `Fallback rate by day, from ${first} to ${last}`,
    (first: string, last: string) => `每日回退率，从 ${first} 到 ${last}`,
  ],
  day: [
    (date: string, rate: string, drifts: number) => `${date}: ${rate} fallback, ${drifts} drifted`,
    (date: string, rate: string, drifts: number) => `${date}：回退 ${rate}，漂移 ${drifts} 次`,
  ],
});

interface TrendProps {
  /** The days to draw, oldest first. One without a point is left blank. */
  days: string[];
  points: TrendPoint[];
  /** The rate of a full bar, unless some day's is higher. */
  scale: number;
}

/** A bar a day for the fallback rate, under a dot where the anchor drifted. */
export function Trend({ days, points, scale }: TrendProps): ReactNode {
  const step = Math.min(WIDTH / days.length, WIDEST_DAY);
  const bars = points
    .filter(({ date }) => days.includes(date))
    .map((point) => ({ ...point, rate: fallbackRate(point.fallbacks, point.direct_hits) }));
  const peak = Math.max(scale, ...bars.map(({ rate }) => rate));
  const label = text.trend(percent(bars[0]?.rate ?? 0), percent(bars.at(-1)?.rate ?? 0));
  return (
    <svg className="trend" width={WIDTH} height={HEIGHT} role="img" aria-label={label}>
      {bars.map(({ date, rate, drift_count }) => {
        const x = WIDTH - (days.length - days.indexOf(date)) * step;
        const width = step * 0.75;
        const height = SHORTEST_BAR + (rate / peak) * (TALLEST_BAR - SHORTEST_BAR);
        return (
          <g key={date} className={rate > 0 ? 'trend-fallback' : 'trend-sound'}>
            <title>{text.day(formatDay(noonOf(date)), percent(rate), drift_count)}</title>
            <rect x={x} width={step} height={HEIGHT} fill="transparent" />
            <rect x={x} y={HEIGHT - height} width={width} height={height} rx={1} />
            {drift_count > 0 && (
              <circle cx={x + width / 2} cy={HEIGHT - height - 2 * DOT_RADIUS} r={DOT_RADIUS} />
            )}
          </g>
        );
      })}
    </svg>
  );
}

export function percent(rate: number): string {
  return rate.toLocaleString(userLocale(), { style: 'percent', maximumSignificantDigits: 2 });
}

function noonOf(dayName: string): string {
  return dayName.replace(/(\d{4})(\d\d)(\d\d)/, '$1-$2-$3T12:00');
}

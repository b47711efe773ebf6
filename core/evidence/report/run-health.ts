import { byTrouble, isSound } from '../../model/health.ts';
import { clipMessage, formatDuration, timeInRun } from './format.ts';
import { type Markup, markup } from './markup.ts';
import { leftOut, type Page, table } from './parts.ts';

const MAX_ROWS = 50;

export function nodeHealth({ report, words }: Page): Markup | false {
  const nodes = Object.entries(report.node_stats);
  const healthy = nodes.filter(([, stats]) => stats.direct_hits > 0 && isSound(stats));
  const troubled = nodes
    .filter(([, stats]) => !isSound(stats))
    .sort(([, a], [, b]) => byTrouble(a, b));
  if (healthy.length + troubled.length === 0) return false;

  const rows = troubled.slice(0, MAX_ROWS).map(([node, stats]) => {
    const farthest = Math.round(stats.drift_px.reduce((a, b) => Math.max(a, b), 0));
    return [
      node,
      stats.failed_waits,
      stats.direct_hits,
      stats.popup_assisted_hits,
      stats.back_assisted_hits,
      stats.timeout_recoveries,
      stats.drift_count && words.drift(stats.drift_count, farthest),
    ].map((cell) => cell || '–');
  });
  return markup`<section id="health"><h2>${words.health}</h2><div class="card">
${rows.length > 0 && table(words.healthColumns, rows)}${leftOut(troubled.length - rows.length, words)}
${healthy.length > 0 && markup`<p class="faint">${words.healthy(healthy.length)}</p>`}
</div></section>`;
}

export function notices({ report, words }: Page): Markup | false {
  if (report.notices.length === 0) return false;
  const rows = report.notices
    .slice(0, MAX_ROWS)
    .map(
      ({ time, message }) =>
        markup`<dt>${formatDuration(timeInRun(report, time))}</dt><dd>${clipMessage(message)}</dd>`,
    );
  return markup`<section id="notices"><h2>${words.notices}</h2><div class="card">
<dl class="notices">${rows}</dl>${leftOut(report.notices.length - rows.length, words)}
<p class="faint">${words.aboutNotices}</p>
</div></section>`;
}

import { type Finding, isAppsDeath } from '../../model/finding.ts';
import type { RunReport } from '../../model/run-result.ts';
import type { VitalsSample } from '../../model/vitals.ts';
import { lineChart, type Reading } from './line-chart.ts';
import { timeInRun } from './format.ts';
import { type Markup, markup } from './markup.ts';
import type { Page } from './parts.ts';

type Metric = keyof VitalsSample;

// Memory growth has no line: it is counted from a baseline that the report does not hold.
const METRICS = [
  { metric: 'fps', unit: ' fps', budget: 'min_fps' },
  { metric: 'long_frames', unit: '', budget: 'max_long_frames' },
  { metric: 'memory_mb', unit: ' MB', budget: 'max_memory_mb' },
  { metric: 'cpu_percent', unit: '%', budget: 'max_cpu_percent' },
  { metric: 'temperature_c', unit: ' °C', budget: 'max_temperature_c' },
] as const;

export function vitalsCharts(findings: Finding[], page: Page): Markup | false {
  const { report, words } = page;
  if (report.vitals.length === 0 && Object.keys(report.budgets).length === 0) return false;

  const duration = Math.max(timeInRun(report, report.finished_at), report.vitals.at(-1)?.t ?? 0, 1);
  const events = findings.map(({ seq, severity, time }) => ({
    seq,
    severity,
    t: timeInRun(report, time),
  }));
  const deaths = report.findings.filter(isAppsDeath).map(({ time }) => timeInRun(report, time));

  const charts = METRICS.map((kind) => {
    const title = words.metrics[kind.metric];
    const readings = readingsOf(report, kind.metric);
    if (readings.length === 0) {
      return markup`<figure class="card chart unmeasured"><figcaption><span>${title}</span><b>${words.notMeasured}</b></figcaption><p class="faint">${words.noReading}</p></figure>`;
    }
    const isCount = kind.metric === 'long_frames';
    const shown = isCount ? runningTotal(readings) : readings;
    const figure = isCount ? words.inAll(shown.at(-1)?.value ?? 0) : rangeOf(shown) + kind.unit;
    // A new process starts afresh. The phone's heat and a running total go on.
    const breaks = isCount || kind.metric === 'temperature_c' ? [] : deaths;
    const value = report.budgets[kind.budget];
    const limit = value === undefined ? undefined : { value, label: `${words.budget} ${value}` };
    return markup`<figure class="card chart"><figcaption><span>${title}</span><b>${figure}</b></figcaption>
${lineChart({ label: `${title}: ${figure}`, readings: shown, limit, events, breaks, duration })}
</figure>`;
  });
  return markup`<section id="vitals"><h2>${words.vitals}</h2><div class="charts">${charts}</div></section>`;
}

/** Slow metrics are null in most samples, so their line joins the readings that there are. */
function readingsOf({ vitals }: RunReport, metric: Metric): Reading[] {
  return vitals.flatMap(({ t, [metric]: value }) => (value === null ? [] : { t, value }));
}

function runningTotal(readings: Reading[]): Reading[] {
  let total = 0;
  return readings.map(({ t, value }) => ({ t, value: (total += value) }));
}

function rangeOf(readings: Reading[]): string {
  const values = readings.map(({ value }) => Math.round(value));
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  return least === most ? String(least) : `${least}–${most}`;
}

import { Pause, Play } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { clamp } from '../../core/model/geometry.ts';
import type { Timeline } from '../../core/model/timeline/timeline.ts';
import { seekTo, toggleRolling, usePlayback } from '../state/playback.ts';
import { IconButton } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { SeverityIcon } from '../ui/severity-icon.tsx';
import { goToMoment, showOnCanvas } from './go-to-moment.ts';
import { formatElapsed } from './moments.ts';

const text = messages({
  playhead: ['Playhead', '播放位置'],
  play: ['Play the run back', '回放此次运行'],
  hold: ['Hold the playback', '暂停回放'],
  fps: ['Frame rate', '帧率'],
  memory: ['Memory', '内存'],
  goTo: [(finding: string) => `Go to: ${finding}`, (finding: string) => `转到：${finding}`],
});

/** The drawing's own units. It is stretched to the pane. */
const WIDTH = 1000;
const LANES = { video: 1, steps: [5, 17], fps: [21, 37], memory_mb: [41, 57] } as const;
const HEIGHT = 60;
const SILENCE_MS = 6000;
const MOST_PINS = 100;
const KEY_STEP_MS = 100;

type Metric = 'fps' | 'memory_mb';

/** Steps, findings, video, frame rate and memory along the run's time, with the playhead over them. */
export function Tracks({ timeline }: { timeline: Timeline }): ReactNode {
  const playhead = usePlayback((playback) => playback.playhead);
  const isRolling = usePlayback((playback) => playback.isRolling);
  const end = Math.max(1, timeline.duration_ms);
  const t = playhead?.t ?? end;
  const reading = (metric: Metric, unit: string): string => {
    const [nearest] = seriesOf(timeline, metric)
      .filter((sample) => Math.abs(sample.t - t) <= longestGapOf(timeline))
      .sort((a, b) => Math.abs(a.t - t) - Math.abs(b.t - t));
    return `${nearest ? Math.round(nearest.value) : '–'} ${unit}`;
  };

  return (
    <div className="tracks">
      <IconButton
        icon={isRolling ? Pause : Play}
        label={isRolling ? text.hold : text.play}
        onClick={toggleRolling}
      />
      <div className="track-readings">
        <time>{formatElapsed(t)}</time>
        <span className="track-fps" title={text.fps}>
          {reading('fps', 'FPS')}
        </span>
        <span className="track-memory" title={text.memory}>
          {reading('memory_mb', 'MB')}
        </span>
      </div>
      <div className="track-area">
        <Lanes timeline={timeline} />
        <input
          type="range"
          aria-label={text.playhead}
          aria-valuetext={formatElapsed(t)}
          min={0}
          max={Math.ceil(end / KEY_STEP_MS) * KEY_STEP_MS}
          step={KEY_STEP_MS}
          value={t}
          onKeyDown={({ key }) => key === ' ' && toggleRolling()}
          onPointerDown={() => showOnCanvas(null)}
          onChange={({ currentTarget }) => seekTo(Math.min(end, currentTarget.valueAsNumber))}
        />
        <Pins timeline={timeline} />
        <i className="track-playhead" style={{ left: `${(100 * Math.min(t, end)) / end}%` }} />
      </div>
    </div>
  );
}

const Lanes = memo(function Lanes({ timeline }: { timeline: Timeline }): ReactNode {
  const { moments, clips, duration_ms } = timeline;
  const x = (t: number): number =>
    Math.round((WIDTH * clamp(t, 0, duration_ms)) / (duration_ms || 1));
  // An hour has more steps than the lane has pixels.
  const ticks = new Set(moments.filter(({ kind }) => kind === 'step').map(({ t }) => x(t)));
  const [top, bottom] = LANES.steps;
  return (
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden>
      <path
        className="track-video"
        d={clips.map(({ from, to }) => `M${x(from)} ${LANES.video}H${x(to)}`).join('')}
      />
      <path
        className="track-steps"
        d={[...ticks].map((at) => `M${at} ${top}V${bottom}`).join('')}
      />
      <path className="track-fps" d={curveOf(timeline, 'fps', x)} />
      <path className="track-memory" d={curveOf(timeline, 'memory_mb', x)} />
    </svg>
  );
});

function seriesOf({ vitals }: Timeline, metric: Metric): { t: number; value: number }[] {
  return vitals.flatMap(({ t, [metric]: value }) => (value === null ? [] : { t, value }));
}

/** Memory is read only every few seconds, and a long run's samples are merged. */
function longestGapOf({ vitals, duration_ms }: Timeline): number {
  return Math.max(SILENCE_MS, (2 * duration_ms) / vitals.length);
}

/** From zero, so that a wobble does not pass for a cliff. It breaks where the phone said nothing. */
function curveOf(timeline: Timeline, metric: Metric, x: (t: number) => number): string {
  const [top, bottom] = LANES[metric];
  const series = seriesOf(timeline, metric);
  const most = Math.max(1, ...series.map(({ value }) => value));
  const parts = series.map(({ t, value }, index) => {
    const isJoined = t - (series[index - 1]?.t ?? -Infinity) <= longestGapOf(timeline);
    return `${isJoined ? 'L' : 'M'}${x(t)} ${(bottom - ((bottom - top) * value) / most).toFixed(1)}h0`;
  });
  return parts.join('');
}

const Pins = memo(function Pins({
  timeline: { moments, duration_ms },
}: {
  timeline: Timeline;
}): ReactNode {
  const found = [...moments.entries()].filter(([, { finding }]) => finding).slice(-MOST_PINS);
  return found.map(([index, { t, at = t, finding, text: message }]) => (
    // The list beside it is the keyboard's way to a finding.
    <button
      key={index}
      type="button"
      className="track-pin"
      style={{ left: `${(100 * at) / (duration_ms || 1)}%` }}
      tabIndex={-1}
      aria-hidden
      title={text.goTo(message)}
      onClick={() => goToMoment(index)}
    >
      {finding && <SeverityIcon severity={finding.severity} />}
    </button>
  ));
});

import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { OutputOf } from '../../core/commands/table.ts';
import type { Timeline } from '../../core/model/timeline/timeline.ts';
import { call } from '../backend/client.ts';
import { LINE_HEIGHT, LogLine } from '../logcat/log-line.tsx';
import { usePlayback } from '../state/playback.ts';
import { messages } from '../ui/messages.ts';
import { formatElapsed } from './moments.ts';

const text = messages({
  log: ["The run's log", '此次运行的日志'],
  none: ['No log lines.', '没有日志。'],
});

/** Drawn on each side of the playhead. */
const LINES_AROUND = 40;
/** The log is asked for again only once the playhead has moved this far. */
const GRAIN_MS = 500;
/** A finding is dated by its first line, which the log may stamp a moment later. */
const SLACK_MS = 5;

type Line = OutputOf<'run.logcat'>['lines'][number];

/** The device's log around the playhead. What came after it is faint. */
export function RunLog({
  timeline: { folder, duration_ms, ending },
}: {
  timeline: Timeline;
}): ReactNode {
  const t = usePlayback(({ playhead }) => playhead?.t) ?? duration_ms;
  const lines = useLinesAround(folder, t, ending !== null);
  const reached = lines.findLastIndex((line) => line.t <= t + SLACK_MS);
  const first = Math.max(0, reached - LINES_AROUND);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { current } = scroller;
    current?.scrollTo({ top: (reached - first + 0.5) * LINE_HEIGHT - current.clientHeight / 2 });
  }, [lines, reached, first]);

  return (
    <div
      ref={scroller}
      className="scroll logcat run-log"
      role="log"
      aria-label={text.log}
      aria-live="off"
      tabIndex={0}
    >
      {lines.length === 0 && <p className="soft logcat-line">{text.none}</p>}
      {lines.slice(first, reached + LINES_AROUND).map((line, offset) => (
        <LogLine
          key={offset}
          line={line}
          data-later={first + offset > reached}
          aria-current={first + offset === reached}
        >
          <time>{formatElapsed(line.t)}</time>
        </LogLine>
      ))}
    </div>
  );
}

function useLinesAround(run: string, t: number, hasEnded: boolean): Line[] {
  const [lines, setLines] = useState<Line[]>([]);
  const grain = Math.floor(t / GRAIN_MS);
  const exact = useRef(t);
  useEffect(() => {
    exact.current = t;
  });
  useEffect(() => {
    const stale = new AbortController();
    call('run.logcat', { run, t: exact.current }, { signal: stale.signal }).then(
      (reply) => setLines(reply.lines),
      // A log that is gone is named among the run's gaps.
      () => {},
    );
    return () => stale.abort();
  }, [run, grain, hasEnded]);
  return lines;
}

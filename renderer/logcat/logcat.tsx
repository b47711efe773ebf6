import './logcat.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDownToLine, Eraser, ScrollText } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useDevice } from '../state/device.ts';
import { IconButton } from '../ui/button.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { LINE_HEIGHT, LogLine } from './log-line.tsx';
import { type Level, LEVELS, matching, type Row, useLog } from './log.ts';

const text = messages({
  filter: ['Filter the log', '筛选日志'],
  level: ['Least level', '最低级别'],
  V: ['Verbose', '详细'],
  D: ['Debug', '调试'],
  I: ['Info', '信息'],
  W: ['Warning', '警告'],
  E: ['Error', '错误'],
  follow: ['Follow new lines', '跟随新日志'],
  clear: ['Clear the log', '清空日志'],
  lines: ['Device log', '设备日志'],
  noDevice: ['Choose a device to see its log.', '选择设备以查看其日志。'],
  quiet: [
    'Nothing logged yet. Play in the mirror, or run a task.',
    '暂无日志。请在镜像中操作或运行任务。',
  ],
  noMatch: [
    'No line matches. Shorten the filter, or lower the level.',
    '没有匹配的行。请缩短筛选词或降低级别。',
  ],
});

export function Logcat(): ReactNode {
  const { rows, filter, least } = useLog();
  const hasDevice = useDevice(({ id }) => id !== null);
  const [follows, setFollows] = useState(true);
  const shown = useMemo(() => matching(rows, filter, least), [rows, filter, least]);
  const whyEmpty = rows.length > 0 ? text.noMatch : text.quiet;

  return (
    <div className="pane">
      <div className="toolbar logcat-tools">
        <input
          className="input"
          type="search"
          aria-label={text.filter}
          placeholder={text.filter}
          value={filter}
          onChange={({ currentTarget }) => useLog.setState({ filter: currentTarget.value })}
        />
        <select
          className="input"
          aria-label={text.level}
          value={least}
          onChange={({ currentTarget }) => useLog.setState({ least: currentTarget.value as Level })}
        >
          {LEVELS.map((level) => (
            <option key={level} value={level}>
              {text[level]}
            </option>
          ))}
        </select>
        <span className="grow" />
        <IconButton
          icon={ArrowDownToLine}
          label={text.follow}
          aria-pressed={follows}
          onClick={() => setFollows(!follows)}
        />
        <IconButton
          icon={Eraser}
          label={text.clear}
          onClick={() => useLog.setState({ rows: [] })}
        />
      </div>
      {shown.length > 0 ? (
        <Lines rows={shown} follows={follows} onFollow={setFollows} />
      ) : (
        <Empty icon={ScrollText} hint={hasDevice ? whyEmpty : text.noDevice} />
      )}
    </div>
  );
}

interface LinesProps {
  rows: Row[];
  follows: boolean;
  onFollow: (follows: boolean) => void;
}

function Lines({ rows, follows, onFollow }: LinesProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use.
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 10,
  });
  useLayoutEffect(() => {
    if (follows) scroller.current?.scrollTo({ top: rows.length * LINE_HEIGHT });
  }, [follows, rows]);

  return (
    <div
      ref={scroller}
      className="scroll logcat"
      role="log"
      aria-label={text.lines}
      aria-live="off"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        if (scrollHeight - scrollTop - clientHeight < LINE_HEIGHT) onFollow(true);
        else if (scrollTop < lastTop.current) onFollow(false);
        lastTop.current = scrollTop;
      }}
    >
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          return row && <Line key={row.id} row={row} top={start} />;
        })}
      </div>
    </div>
  );
}

function Line({ row, top }: { row: Row; top: number }): ReactNode {
  return (
    <LogLine line={row} style={{ top, height: LINE_HEIGHT }}>
      <span className="soft">{clockOf(row.time)}</span> <span className="soft pid">{row.pid}</span>
    </LogLine>
  );
}

/** The device logs seconds since the epoch. */
function clockOf(time: string): string {
  const date = new Date(Math.round(Number(time) * 1000));
  if (Number.isNaN(date.getTime())) return time;
  return `${date.toTimeString().slice(0, 8)}.${String(date.getMilliseconds()).padStart(3, '0')}`;
}

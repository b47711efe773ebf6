import './logcat.css';
import type { ComponentProps, ReactNode } from 'react';

/** As in logcat.css. */
export const LINE_HEIGHT = 20;

interface LogLineProps extends ComponentProps<'div'> {
  line: { level: string; tag: string; message: string };
}

/** A line of a device's log. Its children, such as the time, come first. */
export function LogLine({ line, children, ...rest }: LogLineProps): ReactNode {
  return (
    <div className="logcat-line" data-level={line.level} {...rest}>
      {children} <b>{line.level}</b> <span className="tag truncate">{line.tag}</span>{' '}
      <span>{line.message}</span>
    </div>
  );
}

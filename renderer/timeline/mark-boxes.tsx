import './timeline.css';
import type { ReactNode } from 'react';
import type { Mark } from '../../core/model/finding.ts';
import { type Point, sizeOf } from '../../core/model/geometry.ts';

/** For an SVG whose units are the device's pixels. */
export function MarkBoxes({ marks = [], tap }: { marks?: Mark[]; tap?: Point }): ReactNode {
  return (
    <g className="mark-boxes">
      {marks.map(({ kind, box }, index) => (
        <rect key={index} data-kind={kind} x={box[0]} y={box[1]} {...sizeOf(box)} />
      ))}
      {tap && <circle cx={tap[0]} cy={tap[1]} r="2%" />}
    </g>
  );
}

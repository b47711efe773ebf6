import './repair.css';
import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Box, sizeOf } from '../../core/model/geometry.ts';
import type { FrameTrial } from '../../core/model/repair.ts';
import { runFileUrl } from '../state/playback.ts';
import { messages } from '../ui/messages.ts';

const text = messages({
  tried: ['The frames that it was tried on', '已试用的画面'],
  failedRun: ['Failed run', '失败的运行'],
  hit: ['Hit', '命中'],
  miss: ['Miss', '未命中'],
});

/** One box of a frame. */
export function FrameCrop({ url, box }: { url: string; box: Box }): ReactNode {
  const { width, height } = sizeOf(box);
  return (
    <svg
      className="frame-crop"
      // As tall as its row allows, unless it would then be too wide: a long line of text shrinks, and is not cut.
      style={{ aspectRatio: width / height, width: `calc(var(--crop-height) * ${width / height})` }}
      viewBox={`${box[0]} ${box[1]} ${width} ${height}`}
      aria-hidden
    >
      <image href={url} />
    </svg>
  );
}

/** Each frame, where the anchor hit. One that it misses shows the place where it hits the others. */
export function TrialStrip({ trials }: { trials: FrameTrial[] }): ReactNode {
  const usual = trials.find(({ hit }) => hit)?.box;
  return (
    <ul className="trial-strip" aria-label={text.tried}>
      {trials.map(({ run, file, outcome, hit, box, score, reason }) => {
        const shown = hit ? box : (usual ?? box);
        const Icon = hit ? Check : X;
        return (
          <li key={run + file} data-hit={hit} title={reason ?? run}>
            {shown && <FrameCrop url={runFileUrl(run, file)} box={shown} />}
            <span className="row">
              <Icon role="img" aria-label={hit ? text.hit : text.miss} />
              {outcome === 'missed' ? text.failedRun : score.toFixed(2)}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

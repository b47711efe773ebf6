import './timeline.css';
import { Crop, ImageOff, Radio } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { orientLike, type Size } from '../../core/model/geometry.ts';
import { clipAt, picturedAt, type Playhead } from '../../core/model/timeline/playhead.ts';
import type { Clip, Timeline } from '../../core/model/timeline/timeline.ts';
import { pickFromFrame } from '../repair/repairs.ts';
import { leavePlayback, runFileUrl, usePlayback } from '../state/playback.ts';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/empty.tsx';
import { messages } from '../ui/messages.ts';
import { MarkBoxes } from './mark-boxes.tsx';
import { formatElapsed } from './moments.ts';

const text = messages({
  playback: ['Playback', '回放'],
  live: ['Back to live', '返回实时画面'],
  pick: ['Pick from this frame', '从此画面选取'],
  video: [(time: string) => `Video at ${time}`, (time: string) => `${time} 的视频`],
  frame: [(time: string) => `Frame of ${time}`, (time: string) => `${time} 的画面`],
  noVideo: [
    'Video is kept around findings, or all along with findings.video_whole_run.',
    '视频仅保留在发现的前后；开启 findings.video_whole_run 可全程保留。',
  ],
  nothing: ['The run has no picture of this moment.', '此次运行没有这一时刻的画面。'],
});

/** While it plays, a video is put right only once it is this far off. */
const DRIFT_S = 0.4;
const JUMP_S = 1;

/** The screen at the playhead, over the live mirror. */
export function Playback(): ReactNode {
  const timeline = usePlayback((playback) => playback.timeline);
  const playhead = usePlayback((playback) => playback.playhead);
  return (
    timeline && playhead && <Screen key={timeline.folder} timeline={timeline} playhead={playhead} />
  );
}

function Screen({ timeline, playhead }: { timeline: Timeline; playhead: Playhead }): ReactNode {
  const [mediaSize, setMediaSize] = useState<Size>();
  const [broken, setBroken] = useState<string[]>([]);
  const { folder, moments, screen } = timeline;
  const { t, index } = playhead;
  const moment = moments[index];
  const isOnMoment = moment !== undefined && (moment.at ?? moment.t) === t;
  const clips = timeline.clips.filter(({ file }) => !broken.includes(file));
  const clip = clipAt({ ...timeline, clips }, t);
  const found = picturedAt(timeline, playhead);
  const pictured = broken.includes(found?.picture ?? '') ? undefined : found;
  const url = pictured?.picture && runFileUrl(folder, pictured.picture);
  const filmed = isOnMoment ? moment : undefined;
  const marked = clip ? filmed : pictured;
  // A thumbnail or a video can be smaller than the display, whose pixels the marks are in.
  const size =
    mediaSize &&
    (screen ? orientLike({ width: screen[0], height: screen[1] }, mediaSize) : mediaSize);
  const isWhole = pictured?.picture?.startsWith('steps/') === false;
  const giveUp = (file = ''): void => setBroken([...broken, file]);

  return (
    <section className="pane playback" aria-label={text.playback}>
      <div className="toolbar">
        <span className="grow truncate" title={clip ? undefined : text.noVideo}>
          {clip
            ? text.video(formatElapsed(t))
            : pictured && text.frame(formatElapsed(pictured.at ?? pictured.t))}
        </span>
        <Button icon={Radio} onClick={leavePlayback}>
          {text.live}
        </Button>
      </div>
      <div className="playback-screen">
        {url && (
          <img
            src={url}
            alt=""
            onLoad={({ currentTarget: { naturalWidth: width, naturalHeight: height } }) =>
              setMediaSize({ width, height })
            }
            onError={() => giveUp(pictured?.picture)}
          />
        )}
        {clip && (
          <Video
            key={clip.file}
            folder={folder}
            clip={clip}
            t={t}
            onSize={setMediaSize}
            onError={() => giveUp(clip.file)}
          />
        )}
        {!clip && !url && <Empty icon={ImageOff} hint={text.nothing} />}
        {size && marked && (
          <svg viewBox={`0 0 ${size.width} ${size.height}`} aria-hidden>
            <MarkBoxes marks={marked.marks} tap={marked.tap} />
          </svg>
        )}
      </div>
      <div className="toolbar mirror-footer">
        <Button
          kind="quiet"
          icon={Crop}
          disabled={!url || !isWhole}
          onClick={() => url && attempt(pickFromFrame(url))}
        >
          {text.pick}
        </Button>
      </div>
    </section>
  );
}

interface VideoProps {
  folder: string;
  clip: Clip;
  t: number;
  onSize: (size: Size) => void;
  onError: () => void;
}

function Video({ folder, clip, t, onSize, onError }: VideoProps): ReactNode {
  const element = useRef<HTMLVideoElement>(null);
  const isRolling = usePlayback((playback) => playback.isRolling);
  // A long jump takes a while to decode, and meanwhile the step's frame is nearer the truth.
  const [isLate, setLate] = useState(true);
  const isJump = useRef(true);
  const seconds = (t - clip.from) / 1000;
  useEffect(() => {
    const video = element.current;
    if (!video) return;
    const offBy = Math.abs(video.currentTime - seconds);
    // While it plays, a new seek would only put off the end of the last.
    if (isRolling ? offBy > DRIFT_S && !video.seeking : offBy > 0) {
      isJump.current = offBy > JUMP_S;
      video.currentTime = seconds;
    }
    if (!isRolling) video.pause();
    // A seek may interrupt the request to play, and the next tick makes it again.
    else if (video.paused) video.play().catch(() => {});
  }, [seconds, isRolling]);
  return (
    <video
      ref={element}
      src={runFileUrl(folder, clip.file)}
      muted
      data-is-late={isLate}
      onSeeked={() => setLate(false)}
      onLoadedData={({ currentTarget }) => setLate(currentTarget.seeking)}
      onSeeking={() => setLate(isJump.current)}
      preload="auto"
      onLoadedMetadata={({ currentTarget: { videoWidth: width, videoHeight: height } }) =>
        onSize({ width, height })
      }
      onError={onError}
    />
  );
}

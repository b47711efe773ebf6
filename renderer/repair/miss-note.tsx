import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { runFileUrl, usePlayback, useProgress } from '../state/playback.ts';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { MissStory } from './miss-story.tsx';
import { openRepairs } from './repairs.ts';

const text = messages({
  why: ['Why the run missed this step', '此步骤未被识别的原因'],
  repairs: ['Look for repairs', '查找修复方法'],
});

/** In the inspector, for a node that the run on show missed. */
export function MissNote({ node }: { node: string }): ReactNode {
  const diagnosis = useProgress((progress) => progress?.misses.get(node)?.diagnosis);
  const picture = useProgress((progress) => progress?.misses.get(node)?.moment.picture);
  const folder = usePlayback(({ timeline }) => timeline?.folder);
  if (!diagnosis || folder === undefined) return null;
  const open = (): void => {
    const { timeline } = usePlayback.getState();
    if (timeline) attempt(openRepairs(timeline, node));
  };
  return (
    <section className="miss-note stack" aria-label={text.why}>
      <MissStory diagnosis={diagnosis} frameUrl={picture && runFileUrl(folder, picture)} />
      {diagnosis.cause !== 'device_problem' && (
        <Button icon={Wrench} onClick={open}>
          {text.repairs}
        </Button>
      )}
    </section>
  );
}

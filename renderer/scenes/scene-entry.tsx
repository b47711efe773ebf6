import { ImagePlus, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { call } from '../backend/client.ts';
import { useDevice } from '../state/device.ts';
import { attempt } from '../ui/attempt.ts';
import { IconButton } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { forgetExample, teachScene } from './scene-list.ts';
import type { Verdict } from './use-current-scene.ts';

const text = messages({
  add: [
    (label: string) => `Add this screen to “${label}”`,
    (label: string) => `将此画面加入“${label}”`,
  ],
  remove: [(name: string) => `Remove ${name}`, (name: string) => `移除 ${name}`],
  likeness: ['How much the screen is like it now', '当前画面与它的相似度'],
});

interface SceneEntryProps {
  label: string;
  examples: string[];
  verdict: Verdict | undefined;
}

export function SceneEntry({ label, examples, verdict }: SceneEntryProps): ReactNode {
  const isLive = useDevice(({ status }) => status === 'live');
  const score = verdict?.likeness.find((each) => each.label === label)?.score;
  return (
    <li className="scene-entry" aria-current={verdict?.scene === label}>
      <div className="row">
        <b className="truncate grow" title={label}>
          {label}
        </b>
        <span className="entry-note" title={text.likeness}>
          {score?.toFixed(2)}
        </span>
        <IconButton
          icon={ImagePlus}
          label={text.add(label)}
          disabled={!isLive}
          onClick={() => attempt(teachScene(label))}
        />
      </div>
      <div className="scene-examples">
        {examples.map((example) => (
          <Example key={example} label={label} example={example} />
        ))}
      </div>
    </li>
  );
}

function Example({ label, example }: { label: string; example: string }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = call('scene.thumbnail', { label, example }).then(({ jpeg }) =>
      URL.createObjectURL(new Blob([jpeg], { type: 'image/jpeg' })),
    );
    attempt(made.then(setUrl));
    return () => void made.then((old) => URL.revokeObjectURL(old)).catch(() => {});
  }, [label, example]);

  return (
    <span className="scene-example">
      {url && <img src={url} alt={example} />}
      <IconButton
        icon={X}
        label={text.remove(example)}
        onClick={() => attempt(forgetExample(label, example))}
      />
    </span>
  );
}

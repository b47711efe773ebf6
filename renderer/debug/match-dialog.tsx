import { CircleCheck, CircleMinus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OutputOf } from '../../core/commands/table.ts';
import { formatBox } from '../../core/model/geometry.ts';
import { call } from '../backend/client.ts';
import { useAnswer } from '../backend/use-answer.ts';
import { askAboutShown } from '../mirror/picture/ask-about-shown.ts';
import { useEditor } from '../state/editor.ts';
import { Dialog } from '../ui/dialog.tsx';
import { messages } from '../ui/messages.ts';
import { Pending } from '../ui/pending.tsx';
import { NodeRow } from './node-row.tsx';

const text = messages({
  title: ['Steps that match this screen', '与此画面匹配的步骤'],
  trying: ['Trying each step on the screen…', '正在用此画面逐一试验步骤…'],
  summary: [
    (hits: number, all: number) => `${hits} of ${all} steps match. The nearest misses follow them.`,
    (hits: number, all: number) => `${all} 个步骤中有 ${hits} 个匹配，其后是最接近的未匹配项。`,
  ],
  hit: ['Matches', '匹配'],
  miss: ['Does not match', '不匹配'],
});

const NEAREST_MISSES = 8;

export function MatchDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { value, error } = useAnswer(matchOnScreen);
  const nodes = value?.nodes ?? [];
  const hits = nodes.filter(({ hit }) => hit).length;
  return (
    <Dialog title={text.title} width={620} onClose={onClose}>
      {value ? (
        <p role="status">{text.summary(hits, nodes.length)}</p>
      ) : (
        <Pending doing={text.trying} error={error} />
      )}
      <ul className="node-rows">
        {nodes.slice(0, hits + NEAREST_MISSES).map(({ node, label, hit, score, box, reason }) => {
          const Icon = hit ? CircleCheck : CircleMinus;
          const icon = (
            <Icon
              className={hit ? 'run-tone-good' : 'soft'}
              role="img"
              aria-label={hit ? text.hit : text.miss}
            />
          );
          const detail = reason ?? `${score.toFixed(2)} ${box ? formatBox(box) : ''}`;
          return (
            <NodeRow
              key={node}
              node={node}
              label={label}
              icon={icon}
              detail={detail}
              onGo={onClose}
            />
          );
        })}
      </ul>
    </Dialog>
  );
}

/** The open task, unsaved edits and all, on the picture that the mirror shows. */
function matchOnScreen(signal: AbortSignal): Promise<OutputOf<'task.match'>> {
  const { name, text: unsaved } = useEditor.getState();
  const input = { task: name ?? '', text: unsaved };
  return askAboutShown((source) => call('task.match', { ...input, ...source }, { signal }));
}

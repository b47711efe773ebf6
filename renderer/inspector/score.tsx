import type { ReactNode } from 'react';
import { LiveScore } from '../mirror/live-score.tsx';
import { useFocusedAnchor } from '../state/editor.ts';
import { messages } from '../ui/messages.ts';

const text = messages({
  incomplete: ['The live score shows once the errors are mended.', '修正错误后会显示实时得分。'],
  elsewhere: ['Click a field below to see its live score.', '点击下方任一字段即可查看实时得分。'],
});

/** Keeps its room while there is no score, so that fields do not jump as they are typed in. */
export function Score({ isFocused }: { isFocused: boolean }): ReactNode {
  const { recognition } = useFocusedAnchor();
  if (isFocused && recognition) return <LiveScore />;
  return <p className="live-score soft">{isFocused ? text.incomplete : text.elsewhere}</p>;
}

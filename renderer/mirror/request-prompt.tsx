import { Crosshair } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useMirrorRequest } from '../state/mirror-request.ts';
import { Button } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { endPick } from './picking/picks.ts';
import { focusStage } from './stage/stage-element.ts';

const text = messages({ cancel: ['Cancel', '取消'] });

/** The question that another pane is asking of the mirror. */
export function RequestPrompt(): ReactNode {
  const request = useMirrorRequest((state) => state.request);
  useEffect(() => {
    if (!request) return undefined;
    const asker = document.activeElement;
    endPick();
    focusStage();
    return () => {
      if (asker instanceof HTMLElement) asker.focus();
    };
  }, [request]);

  if (!request) return null;
  return (
    <div className="floating mirror-card mirror-prompt row at-top" role="status">
      <Crosshair aria-hidden />
      <p className="grow">{request.prompt}</p>
      <Button onClick={() => request.answer(null)}>{text.cancel}</Button>
    </div>
  );
}

import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../ui/message-of.ts';

export type Answer<Value> = { value?: Value; error?: string };

/** Asks once, when the component mounts, and gives up when it goes. Empty until the answer comes. */
export function useAnswer<Value>(ask: (signal: AbortSignal) => Promise<Value>): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({});
  const question = useRef(ask);
  useEffect(() => {
    const gone = new AbortController();
    question.current(gone.signal).then(
      (value) => setAnswer({ value }),
      (error: unknown) => setAnswer({ error: messageOf(error) }),
    );
    return () => gone.abort();
  }, []);
  return answer;
}

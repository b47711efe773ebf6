import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../ui/message-of.ts';

export interface Submission {
  isBusy: boolean;
  error: string | undefined;
  submit: (work: (signal: AbortSignal) => Promise<unknown>) => void;
}

/** A form's call to the backend. It is cancelled when the form goes, and its failure is kept. */
export function useSubmission(): Submission {
  const [state, setState] = useState<{ isBusy: boolean; error?: string }>({ isBusy: false });
  const current = useRef<AbortController>(null);
  useEffect(() => () => current.current?.abort(), []);

  const submit: Submission['submit'] = (work) => {
    if (state.isBusy) return;
    current.current = new AbortController();
    setState({ isBusy: true });
    work(current.current.signal).then(
      () => setState({ isBusy: false }),
      (error: unknown) => {
        setState({ isBusy: false, error: messageOf(error) });
      },
    );
  };
  return { isBusy: state.isBusy, error: state.error, submit };
}

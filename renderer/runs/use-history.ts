import { useEffect, useState } from 'react';
import type { InputOf, OutputOf } from '../../core/commands/table.ts';
import { call } from '../backend/client.ts';
import { useProject } from '../state/project.ts';

type Question = 'findings.list' | 'health.get';

interface Answer<Name extends Question> {
  output?: OutputOf<Name>;
  error?: string;
}

/** Asks about past runs, and again when a run ends. A new `input` object asks again too. */
export function useHistory<Name extends Question>(name: Name, input: InputOf<Name>): Answer<Name> {
  const revision = useProject(({ revisions }) => revisions.runs);
  const [answer, setAnswer] = useState<Answer<Name>>({});
  useEffect(() => {
    const stale = new AbortController();
    call(name, input, { signal: stale.signal }).then(
      (output) => setAnswer({ output }),
      (error: unknown) => {
        if (!stale.signal.aborted && error instanceof Error) setAnswer({ error: error.message });
      },
    );
    return () => stale.abort();
  }, [name, input, revision]);
  return answer;
}

import type { StepContext } from '../../training/progress.ts';
import type { Call } from '../command.ts';

export function contextOf({ signal, report }: Call): StepContext {
  return { signal, send: (update) => report({ kind: 'update', update }) };
}

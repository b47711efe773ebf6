import type { Sight } from '../../agent/recording/draft-task.ts';
import type { Call } from '../command.ts';

export function sightOf({ workspace: { workers, assets }, signal }: Call): Sight {
  return { workers, assets, signal };
}

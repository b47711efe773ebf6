import { join } from 'node:path';
import { DEVICE_TARGETS } from './device-targets.ts';
import { projectTargets } from './project-targets.ts';
import { runTargets } from './run-targets.ts';
import type { Target } from './target.ts';

/** Those that read files keep them in `folder`. */
export async function allTargets(folder: string): Promise<Target[]> {
  return [
    ...(await projectTargets(join(folder, 'project'))),
    ...DEVICE_TARGETS,
    ...(await runTargets(join(folder, 'runs'))),
  ];
}

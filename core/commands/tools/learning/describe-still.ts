import type { Dump } from '../../../agent/scene.ts';
import { describePixels } from '../../../agent/screen/pixels/describe-pixels.ts';
import { hasWords } from '../../../hierarchy/controls.ts';
import { describeTree } from '../../../hierarchy/describe/describe-tree.ts';
import type { DescribedScreen } from '../../../model/described-screen.ts';
import type { Frame } from '../../../vision/frame.ts';
import type { Call } from '../../command.ts';
import { spotterOf } from '../screen/project-spotter.ts';

/** A screen that is no longer on show, from what was kept of it. */
export async function describeStill(
  { frame, dump }: { frame: Frame; dump?: Dump },
  app: string | null,
  { workspace, signal }: Call,
): Promise<DescribedScreen> {
  if (dump && hasWords(dump.tree)) return describeTree(dump.tree, frame.size);
  return describePixels(frame, await spotterOf(workspace).spot(frame, signal), app);
}

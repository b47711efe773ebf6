import type { Dump } from '../../../agent/scene.ts';
import { describePixels } from '../../../agent/screen/pixels/describe-pixels.ts';
import { Spotter } from '../../../agent/screen/pixels/spotter.ts';
import { hasWords } from '../../../hierarchy/controls.ts';
import { describeTree } from '../../../hierarchy/describe/describe-tree.ts';
import type { DescribedScreen } from '../../../model/described-screen.ts';
import { TemplateFiles } from '../../../project/template-files.ts';
import type { Frame } from '../../../vision/frame.ts';
import type { Call } from '../../command.ts';
import { ConfinedFiles } from '../confined-files.ts';

/** A screen that is no longer on show, from what was kept of it. */
export async function describeStill(
  { frame, dump }: { frame: Frame; dump?: Dump },
  app: string | null,
  { workspace, signal }: Call,
): Promise<DescribedScreen> {
  if (dump && hasWords(dump.tree)) return describeTree(dump.tree, frame.size);
  const { assets } = workspace.service(ConfinedFiles);
  const templates = new TemplateFiles(workspace.templates, workspace.project.templatesFolder);
  const spotter = new Spotter(workspace.workers, {
    assets,
    templateNames: async () => (await templates.list()).map(({ name }) => name),
    modelNames: () => assets.models.names(),
  });
  return describePixels(frame, await spotter.spot(frame, signal), app);
}

import { Spotter } from '../../../agent/screen/pixels/spotter.ts';
import { TemplateFiles } from '../../../project/template-files.ts';
import { ConfinedFiles } from '../../confined-files.ts';
import type { Workspace } from '../../workspace.ts';

/** Reads pixels with OCR, and with the project's templates and models. */
export function spotterOf(workspace: Workspace): Spotter {
  const { assets } = workspace.service(ConfinedFiles);
  const templates = new TemplateFiles(workspace.templates, workspace.project.templatesFolder);
  return new Spotter(workspace.workers, {
    assets,
    templateNames: async () => (await templates.list()).map(({ name }) => name),
    modelNames: () => assets.models.names(),
  });
}

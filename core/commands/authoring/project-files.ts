import { TaskFiles } from '../../project/task-files.ts';
import { TemplateFiles } from '../../project/template-files.ts';
import { TemplateUses } from '../../project/template-uses.ts';
import { WriteQueue } from '../../project/write-queue.ts';
import type { Service, Workspace } from '../workspace.ts';

/** What the authoring commands share. */
export class ProjectFiles implements Service {
  readonly queue: WriteQueue;
  readonly tasks: TaskFiles;
  readonly templates: TemplateFiles;
  readonly uses: TemplateUses;

  constructor({ project, tasks, templates, outFolder }: Workspace) {
    this.queue = new WriteQueue(project.root);
    this.tasks = new TaskFiles(tasks, project.tasksFolder, outFolder);
    this.templates = new TemplateFiles(templates, project.templatesFolder);
    this.uses = new TemplateUses(project.tasksFolder, templates);
  }

  close(): Promise<void> {
    return this.queue.drained();
  }
}

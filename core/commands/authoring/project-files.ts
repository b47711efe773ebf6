import { CaseUses } from '../../project/case-uses.ts';
import { SuiteFiles } from '../../project/suite-files.ts';
import { TaskChecker } from '../../project/task-checker.ts';
import { TaskFiles } from '../../project/task-files.ts';
import { TaskLibrary } from '../../project/task-library.ts';
import { TemplateFiles } from '../../project/template-files.ts';
import { TemplateLibrary } from '../../project/template-library.ts';
import { TemplateUses } from '../../project/template-uses.ts';
import { Trash } from '../../project/trash.ts';
import { WriteQueue } from '../../project/write-queue.ts';
import type { Service, Workspace } from '../workspace.ts';

/** What the authoring commands share. */
export class ProjectFiles implements Service {
  readonly queue: WriteQueue;
  readonly checker: TaskChecker;
  readonly tasks: TaskFiles;
  readonly taskLibrary: TaskLibrary;
  readonly suites: SuiteFiles;
  readonly caseUses: CaseUses;
  readonly templates: TemplateFiles;
  readonly templateLibrary: TemplateLibrary;
  readonly uses: TemplateUses;

  constructor({ project, tasks, suites, templates, outFolder }: Workspace) {
    const { root, tasksFolder, templatesFolder } = project;
    this.queue = new WriteQueue(root);
    this.checker = new TaskChecker(project);
    this.tasks = new TaskFiles(tasks, this.checker, tasksFolder, outFolder);
    this.suites = new SuiteFiles(suites, new Trash(root, 'suites'), outFolder);
    this.caseUses = new CaseUses(suites, this.suites);
    this.taskLibrary = new TaskLibrary(tasks, this.tasks, this.caseUses, new Trash(root, 'tasks'));
    this.templates = new TemplateFiles(templates, templatesFolder);
    this.uses = new TemplateUses(tasksFolder, templates, this.checker);
    const templateTrash = new Trash(root, 'templates');
    this.templateLibrary = new TemplateLibrary(
      templates,
      this.templates,
      this.uses,
      [this.tasks.drafts, this.suites.drafts],
      templateTrash,
    );
  }

  async close(): Promise<void> {
    await this.queue.drained();
    await this.checker.close();
  }
}

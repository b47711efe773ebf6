import { inspectTaskText, readTask, saveDraft, saveLayout, saveTask } from './editing-commands.ts';
import { listTemplates, readTemplate, saveTemplate } from './template-commands.ts';
import { watchProject } from './watch-project.ts';

/** A project's files, as an editor needs them. */
export const AUTHORING_COMMANDS = {
  'project.watch': watchProject,
  'task.read': readTask,
  'task.inspect': inspectTaskText,
  'task.save': saveTask,
  'layout.save': saveLayout,
  'draft.save': saveDraft,
  'template.list': listTemplates,
  'template.read': readTemplate,
  'template.save': saveTemplate,
};

import { inspectTaskText, readTask, saveDraft, saveLayout, saveTask } from './editing-commands.ts';
import { importPipeline } from './import-command.ts';
import { outlineTask, renumberTask } from './outline-commands.ts';
import {
  createTask,
  deleteTask,
  duplicateTask,
  listDeletedTasks,
  renameTask,
  restoreTask,
} from './task-library-commands.ts';
import {
  deleteTemplate,
  listDeletedTemplates,
  listTemplates,
  readTemplate,
  renameTemplate,
  restoreTemplate,
  saveTemplate,
} from './template-commands.ts';
import { watchProject } from './watch-project.ts';

/** A project's files, as an editor needs them. */
export const AUTHORING_COMMANDS = {
  'project.watch': watchProject,
  'task.read': readTask,
  'task.inspect': inspectTaskText,
  'task.save': saveTask,
  'task.create': createTask,
  'task.duplicate': duplicateTask,
  'task.rename': renameTask,
  'task.delete': deleteTask,
  'task.deleted': listDeletedTasks,
  'task.restore': restoreTask,
  'task.import': importPipeline,
  'task.outline': outlineTask,
  'task.renumber': renumberTask,
  'layout.save': saveLayout,
  'draft.save': saveDraft,
  'template.list': listTemplates,
  'template.read': readTemplate,
  'template.save': saveTemplate,
  'template.rename': renameTemplate,
  'template.delete': deleteTemplate,
  'template.deleted': listDeletedTemplates,
  'template.restore': restoreTemplate,
};

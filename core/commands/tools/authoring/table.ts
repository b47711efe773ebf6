import { applyRepair, proposeRepairs, retestTask } from '../../repair/repair-commands.ts';
import { asTool } from '../tool.ts';
import {
  getTaskSchema,
  listCustomActions,
  listIncludes,
  listSuites,
  listTasks,
} from './listing.ts';
import { getStepLabels, getTask, lintSavedTask, validateTask } from './reading.ts';
import { renumberTask, saveRecipe, saveSuite, saveTask } from './saving.ts';

export const AUTHORING_TOOLS = {
  get_task_schema: getTaskSchema,
  list_tasks: listTasks,
  list_suites: listSuites,
  list_includes: listIncludes,
  list_custom_actions: listCustomActions,
  get_task: getTask,
  get_step_labels: getStepLabels,
  validate_task: validateTask,
  lint_saved_task: lintSavedTask,
  save_task: saveTask,
  save_recipe: saveRecipe,
  renumber_task: renumberTask,
  save_suite: saveSuite,
  retest_task: asTool(retestTask),
  propose_repairs: asTool(proposeRepairs),
  apply_repair: asTool(applyRepair),
};

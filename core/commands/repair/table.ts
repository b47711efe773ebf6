import { matchNodes } from './match-command.ts';
import { applyRepair, proposeRepairs, retestTask } from './repair-commands.ts';

/** What keeps a task alive after the game has changed. */
export const REPAIR_COMMANDS = {
  'task.match': matchNodes,
  'task.retest': retestTask,
  'repair.propose': proposeRepairs,
  'repair.apply': applyRepair,
};

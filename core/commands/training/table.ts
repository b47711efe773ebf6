import { annotateCommand, applyCommand, collectCommand } from './frame-commands.ts';
import { listModels } from './list-models.ts';
import { mergeCommand } from './merge-command.ts';
import { trainCommand } from './train-command.ts';

/** The steps are privileged because they write to any folder that they are given. */
export const TRAINING_COMMANDS = {
  'model.list': listModels,
  'train.collect': collectCommand,
  'train.annotate': annotateCommand,
  'train.apply': applyCommand,
  'train.merge': mergeCommand,
  'train.run': trainCommand,
};

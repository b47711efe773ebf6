import { doSteps } from './do-steps.ts';
import { readKeyguard, wakeDevice } from './keyguard.ts';
import { listWords } from './list-words.ts';

export const RECIPE_COMMANDS = {
  'recipe.do': doSteps,
  'device.words': listWords,
  'device.keyguard': readKeyguard,
  'device.wake': wakeDevice,
};

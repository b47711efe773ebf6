import { annotateDemonstration, showDemonstration } from './demonstration.ts';
import { exploreApp } from './explore-app.ts';
import { learn } from './learn.ts';
import { forgetMemory, readMemory, writeMemoryNote } from './notes.ts';
import { reflect } from './reflect.ts';

export const LEARNING_TOOLS = {
  learn,
  reflect,
  memory_read: readMemory,
  memory_note: writeMemoryNote,
  memory_forget: forgetMemory,
  demonstration_step: showDemonstration,
  demonstration_note: annotateDemonstration,
  explore_app: exploreApp,
};

import type { ActionHandler, ActionOptions } from './plugin-api.ts';

/** Built-in actions that are added from now on begin with this, so that none clashes with a plug-in's. */
export const RESERVED_PREFIX = 'playproof.';

export interface PluggedAction extends ActionOptions {
  handler: ActionHandler;
  /** From the project's root. */
  file: string;
}

import type { Command } from 'commander';
import type { Dispatch } from './dispatch.ts';

export function addRecipeVerbs(_program: Command, _dispatch: Dispatch): void {}

import type { Command } from 'commander';
import type { Dispatch } from './dispatch.ts';

export function addSuiteVerbs(_program: Command, _dispatch: Dispatch): void {}

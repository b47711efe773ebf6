import type { Command } from 'commander';
import type { Dispatch } from './dispatch.ts';

export function addRecordingVerbs(_program: Command, _dispatch: Dispatch): void {}

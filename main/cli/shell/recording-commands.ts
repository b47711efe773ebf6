import type { ShellCommand } from './session.ts';

export const RECORDING_COMMANDS: ShellCommand[] = [];

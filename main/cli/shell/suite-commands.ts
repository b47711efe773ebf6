import type { ShellCommand } from './session.ts';

export const SUITE_COMMANDS: ShellCommand[] = [];

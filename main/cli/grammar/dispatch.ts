import type { Command } from 'commander';
import type { Invocation } from '../invocation.ts';

/** Runs a verb, and takes its exit code. */
export type Dispatch = (
  command: Command,
  verb: (invocation: Invocation) => Promise<number>,
) => Promise<void>;

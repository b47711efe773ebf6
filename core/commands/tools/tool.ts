import type { z } from 'zod';
import type { Command } from '../command.ts';

const USUAL_LIMIT_MS = 120_000;

interface Traits {
  /** It can lose something that cannot be had back, so a client may want to ask first. */
  destroys?: boolean;
  /**
   * What an expected failure answers, beside `error` and `code`: `{ok: false}` unless stated.
   * With 'error' it is an error of the protocol, as suits a tool that returns a list.
   */
  failure?: Record<string, unknown> | 'error';
}

/** A command that agents are offered. Its summary is all that they are told, so it is short. */
export interface Tool<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType>
  extends Command<Input, Output>, Traits {
  isTool: true;
}

export function defineTool<Input extends z.ZodType, Output extends z.ZodType>(
  tool: Command<Input, Output> & Traits,
): Tool<Input, Output> {
  return { limitMs: USUAL_LIMIT_MS, ...tool, isTool: true };
}

export function isTool(command: Command): command is Tool {
  return 'isTool' in command;
}

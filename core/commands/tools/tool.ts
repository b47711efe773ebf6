import { z } from 'zod';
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
  /** Its reply is of no use in part, and so is never cut to size. */
  isWhole?: boolean;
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

/** A command as it is, but with `ok: true` in its reply. */
export function asTool<Input extends z.ZodType, Output extends z.ZodType<object>>(
  command: Command<Input, Output>,
): Tool<Input, z.ZodType<{ ok: true } & z.output<Output>>> {
  return defineTool({
    ...command,
    output: z.intersection(z.object({ ok: z.literal(true) }), command.output),
    run: async (input, call) => ({ ok: true as const, ...(await command.run(input, call)) }),
  });
}

export function isTool(command: Command): command is Tool {
  return 'isTool' in command;
}

export function takesDevice({ input }: Command): boolean {
  return input instanceof z.ZodObject && 'device_id' in input.shape;
}

import type { z } from 'zod';

/** One line of JSON Lines, or any other JSON. Undefined where it is damaged, or does not fit the schema. */
export function parseJsonLine<Value>(schema: z.ZodType<Value>, line: string): Value | undefined {
  try {
    return schema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

import { z } from 'zod';
import { wordChoice } from './issue-wording.ts';
import { showValue, valueAt } from './json-value.ts';

// The kinds of value that the stored formats are made of.

const NUMERIC = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)\s*$/;
const MAX_PIXELS = 100_000;

function toNumber(value: unknown): unknown {
  return typeof value === 'string' && NUMERIC.test(value) ? Number(value) : value;
}

/** Also takes the number as a string. */
export function numeric(schema: z.ZodType<number>): z.ZodType<number> {
  return z.preprocess(toNumber, schema);
}

export const pixel = numeric(z.number().min(-MAX_PIXELS).max(MAX_PIXELS).overwrite(Math.trunc));
export const fraction = numeric(z.number().min(0).max(1));
export const milliseconds = z.int().min(0);
export const duration = numeric(milliseconds);
export const colorLevel = numeric(z.int().min(0).max(255));
export const keycode = numeric(z.int().min(0).max(10_000));
export const nonEmpty = z.string().min(1);

export const box = z.tuple([pixel, pixel, pixel, pixel], {
  error: ({ input }) => `must be four numbers, [x1, y1, x2, y2], not ${showValue(input)}.`,
});

export const resolution = z.tuple([numeric(z.int().min(1)), numeric(z.int().min(1))], {
  error: ({ input }) => `must be two numbers, [width, height], not ${showValue(input)}.`,
});

export const packageName = z.string().regex(/^[a-z]\w*(\.\w+)*$/i, {
  error: ({ input }) =>
    `must be a package name such as "com.example.game", not ${showValue(input)}.`,
});

export const language = z.string().regex(/^[a-z]{3}(_[a-z]+)*$/, {
  error: ({ input }) =>
    `must be a language of Tesseract's, such as "kor", not ${showValue(input)}.`,
});

/** A stored format's version. Files without one are version 1. */
export function formatVersion(latest: number): z.ZodType<number | undefined> {
  const tooNew = `is newer than this Playproof can read (${latest}). Upgrade Playproof.`;
  return z.int().min(1).max(latest, tooNew).optional();
}

/** A key that would be harmless to ignore elsewhere, but here shows a misunderstanding. */
export function forbidden(reason: string): z.ZodOptional<z.ZodNever> {
  return z.never({ error: reason }).optional();
}

/** Words the issue of a union whose `type` is none of `types`. */
export function unknownType(issue: z.core.$ZodRawIssue, types: string[]): string | undefined {
  if (issue.code !== 'invalid_union') return undefined;
  return wordChoice(valueAt(issue.input, ['type']), types);
}

import { z } from 'zod';
import { PlayproofError } from '../../../base/errors.ts';
import type { JsonObject } from '../../../model/json-value.ts';
import type { Problem } from '../../../model/problem.ts';
import { invalidFile } from '../../../project/json-file.ts';

const MOST_LISTED = 200;

export const adviceSchema = z.object({
  lint_warnings: z.array(
    z.object({
      rule_id: z.string(),
      node: z.string().nullable(),
      message: z.string(),
      suggestion: z.string(),
    }),
  ),
  diagnostics: z.array(
    z.object({
      level: z.enum(['error', 'warning']),
      code: z.string(),
      file: z.string(),
      line: z.number(),
      path: z.string(),
      node: z.string().nullable(),
      message: z.string(),
    }),
  ),
});
type Advice = z.infer<typeof adviceSchema>;

export function adviceOf({ problems, lint }: { problems: Problem[]; lint: Problem[] }): Advice {
  return {
    lint_warnings: lint.map(({ code, node, message }) => {
      // A rule says what it saw in one sentence, and then what to do.
      const [, seen = message, suggestion = ''] = /^(.*?\.) (.*)$/.exec(message) ?? [];
      return { rule_id: code, node, message: seen, suggestion };
    }),
    diagnostics: diagnosticsOf([...problems, ...lint]),
  };
}

export function invalid(problems: Problem[], details?: JsonObject): PlayproofError {
  return new PlayproofError('invalid-file', invalidFile(problems).message, {
    details: { diagnostics: diagnosticsOf(problems), ...details },
  });
}

export function conflict(file: string, version: string): PlayproofError {
  const message = `${file} has changed since you read it, so nothing was written. Read it again, and repeat your change.`;
  const details = { conflict: true, current_mtime_ns: version };
  return new PlayproofError('write-failed', message, { details });
}

export function diagnosticsOf(problems: Problem[]): Advice['diagnostics'] {
  return problems
    .slice(0, MOST_LISTED)
    .map(({ severity, code, file, line, path, node, message }) => {
      return { level: severity, code, file, line, path, node, message };
    });
}

import type { z } from 'zod';
import { showValue } from './json-value.ts';
import { didYouMean } from './suggest.ts';

const KINDS: Record<string, string> = {
  string: 'text in double quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

/** Finishes the sentence "<field> …" for a tester, who has never heard of zod. */
export function wordIssue(issue: z.core.$ZodRawIssue): string {
  const found = showValue(issue.input);
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${KINDS[issue.expected] ?? issue.expected}, not ${found}.`;
    case 'invalid_value':
      return wordChoice(issue.input, issue.values.map(String));
    case 'too_small':
      if (issue.origin === 'string' || issue.origin === 'array') return 'must not be empty.';
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}, not ${found}.`;
    case 'too_big':
      if (issue.origin === 'string') return `must be at most ${issue.maximum} characters long.`;
      if (issue.origin === 'array') return `must have at most ${issue.maximum} items.`;
      return `must be at most ${issue.maximum}, not ${found}.`;
    default:
      return `cannot be ${found}.`;
  }
}

export function wordChoice(found: unknown, choices: string[]): string {
  const hint = typeof found === 'string' ? didYouMean(found, choices) : '';
  return `must be one of ${choices.join(', ')}, not ${showValue(found)}.${hint}`;
}

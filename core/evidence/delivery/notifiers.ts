import { z } from 'zod';
import type { Config } from '../../model/config.ts';
import { numeric } from '../../model/fields.ts';
import { isAtLeast, SEVERITIES, severitySchema } from '../../model/finding.ts';
import { isObject } from '../../model/json-value.ts';
import { type RunReport, runReportSchema } from '../../model/run-result.ts';
import { didYouMean } from '../../model/suggest.ts';
import { isFreeKey } from '../../model/tolerant-parse.ts';

const typeSchema = z.enum(['webhook', 'feishu', 'slack']);
const statusSchema = runReportSchema.shape.status;

const notifierSchema = z.object({
  type: typeSchema,
  url: z.url({ protocol: /^https?$/ }).transform((url) => new URL(url)),
  secret: z.string().default(''),
  min_findings: numeric(z.int().min(0)).default(1),
  min_severity: severitySchema.default('info'),
  on_status: z.union([statusSchema.transform((one) => [one]), z.array(statusSchema)]).default([]),
  timeout_s: numeric(z.number().positive().max(300)).default(5),
});
export type Notifier = z.infer<typeof notifierSchema>;

/** A complaint never quotes what it found: a slip can put the URL or the secret in any field. */
const EXPECTED: Record<keyof Notifier, string> = {
  type: `one of ${typeSchema.options.join(', ')}`,
  url: 'an address that begins with https:// or http://',
  secret: 'text in double quotes',
  min_findings: 'a whole number, 0 or more',
  min_severity: `one of ${SEVERITIES.join(', ')}`,
  on_status: `one or a list of ${statusSchema.options.join(', ')}`,
  timeout_s: 'a number of seconds, more than 0 and at most 300',
};

interface Entry {
  /** Where it stands in the config. */
  place: string;
  /** Undefined where the entry is invalid. */
  notifier: Notifier | undefined;
  problems: string[];
}

export function readNotifiers({ findings }: Config): Entry[] {
  if (!findings.enabled) return [];
  return findings.notifiers.map((entry, index) => readEntry(entry, `findings.notifiers[${index}]`));
}

function readEntry(entry: unknown, place: string): Entry {
  if (!isObject(entry)) {
    const problems = [`${place} is skipped: it must have a "type" and a "url".`];
    return { place, notifier: undefined, problems };
  }
  const given = Object.entries(entry).filter(([key, value]) => value !== null && !isFreeKey(key));
  const { data, error } = notifierSchema.safeParse(Object.fromEntries(given));

  const faults = Object.entries(EXPECTED)
    .filter(([key]) => error?.issues.some(({ path }) => path[0] === key))
    .map(([key, expected]) => `"${key}" must be ${expected}`);
  const known = Object.keys(EXPECTED);
  const problems = given
    .filter(([key]) => !known.includes(key))
    .map(([key]) => {
      const hint = didYouMean(key, known) || ` The keys are ${known.join(', ')}.`;
      return `${place} has a key with no meaning.${hint}`;
    });
  if (error) problems.unshift(`${place} is skipped: ${faults.join('; ')}.`);
  return { place, notifier: data, problems };
}

export function wants(notifier: Notifier, { status, findings }: RunReport): boolean {
  const { min_findings, min_severity, on_status } = notifier;
  const counted = findings.filter(({ severity }) => isAtLeast(severity, min_severity));
  return counted.length >= min_findings && (on_status.length === 0 || on_status.includes(status));
}

import { z } from 'zod';
import { forbidden, keycode } from './fields.ts';

const packagePattern = z
  .string()
  .regex(/^[a-z]\w*(\.\w+)*(\.\*)?$/i, 'must be a package name, or a prefix such as "com.acme.*".');

/** A list that is left out allows everything, so a misspelt one must not be passed over. */
export const allowListsSchema = z
  .object({
    packages: z.array(packagePattern).optional(),
    keys: z.array(keycode).optional(),
  })
  .catchall(forbidden('is no allow-list. There are "packages" and "keys".'));

export interface AllowLists {
  packages?: string[];
  keys?: number[];
}

/** How an app's private files are reached. */
export const DATA_WAYS = ['run_as', 'su'] as const;
export type DataWay = (typeof DATA_WAYS)[number];

/** What may be done to a device. A thing is allowed only if every list allows it. */
export interface Policy {
  /** `source` names the file that holds them. */
  lists: (AllowLists & { source: string })[];
  dataWays: DataWay[];
}

export const DEFAULT_POLICY: Policy = { lists: [], dataWays: [] };

/** Something that a request names, and that a policy has a say on. */
export type Subject = { package: string } | { key: number } | { dataWay: DataWay };

/** UNKNOWN keeps a screen on and WAKEUP turns it on. Neither reaches an app. */
export const HARMLESS_KEYS = [0, 224];

/** Why the policy forbids it, with the remedy. Undefined where it is allowed. */
export function objectionTo(subject: Subject, policy: Policy): string | undefined {
  if ('dataWay' in subject) {
    if (policy.dataWays.includes(subject.dataWay)) return undefined;
    return `App data through ${subject.dataWay} is off. The user can set "app_data": {"${subject.dataWay}": true} in their own settings.`;
  }
  const [what, setting] =
    'key' in subject ? [`Key ${subject.key}`, 'keys'] : [subject.package, 'packages'];
  const against = policy.lists.find((lists) => !isListed(subject, lists));
  return (
    against &&
    `${what} is not allowed by policy.${setting} in ${against.source}. Add it there, if it should be.`
  );
}

export function allows(policy: Policy, subject: Subject): boolean {
  return objectionTo(subject, policy) === undefined;
}

function isListed(
  subject: { package: string } | { key: number },
  { packages, keys }: AllowLists,
): boolean {
  if ('key' in subject) return !keys || [...keys, ...HARMLESS_KEYS].includes(subject.key);
  const app = subject.package;
  const fits = (pattern: string): boolean =>
    pattern.endsWith('*') ? app.startsWith(pattern.slice(0, -1)) : app === pattern;
  return !packages || packages.some(fits);
}

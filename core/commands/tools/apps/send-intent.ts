import { z } from 'zod';
import { type Intent, intentCommand } from '../../../device/packages/intent.ts';
import { planForApp } from '../../devices/app-plans.ts';
import { succeeded } from '../arguments.ts';
import { defineTool } from '../tool.ts';
import { anApp } from './arguments.ts';
import { changeApp } from './change-app.ts';

const MOST_EXTRAS = 30;
const LARGEST_INT = 2 ** 31 - 1;

const name = z.string().min(1).max(255);
const extraValue = z.union([z.string().max(1000), z.number(), z.boolean()]);

const intentInput = anApp.extend({
  kind: z.enum(['activity', 'broadcast']).default('activity'),
  component: name.optional().describe('A class of the package, such as ".MainActivity".'),
  action: name.optional(),
  data: z.string().min(1).max(2000).optional().describe('A link, such as "game://shop".'),
  categories: z.array(name).max(10).default([]),
  extras: z
    .record(name, extraValue)
    .refine((extras) => Object.keys(extras).length <= MOST_EXTRAS, `may be ${MOST_EXTRAS} at most.`)
    .default({}),
});

export const sendIntent = defineTool({
  summary: 'Send one app an intent: a deep link, an activity with extras, or a broadcast.',
  effect: 'input',
  input: intentInput,
  output: succeeded.extend({ activity: z.string().nullable().optional() }),
  plan: (input, call) => planForApp(input.package, call, [intentCommand(intentOf(input)).line]),
  run: (input, call) =>
    changeApp(input, call, async ({ packages }) => {
      const launch = await packages.send(intentOf(input), call.signal);
      return { activity: launch?.activity };
    }),
});

function intentOf({ extras, ...intent }: z.infer<typeof intentInput>): Intent {
  const opensLink = intent.kind === 'activity' && intent.data !== undefined;
  return {
    ...intent,
    action: intent.action ?? (opensLink ? 'android.intent.action.VIEW' : undefined),
    extras: Object.entries(extras).map(([key, value]) => ({
      key,
      type: typeOf(value),
      value: String(value),
    })),
  };
}

function typeOf(value: z.infer<typeof extraValue>): Intent['extras'][number]['type'] {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'boolean';
  if (!Number.isSafeInteger(value)) return 'float';
  return Math.abs(value) <= LARGEST_INT ? 'int' : 'long';
}

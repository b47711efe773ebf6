import { z } from 'zod';
import { REQUEST_SHAPES } from '../device/adb/request-shapes.ts';
import { AS_APP_MEANING } from '../device/shell/slots.ts';
import { RUNTIME_PERMISSIONS, SETTING_NAMES } from '../device/shell/vocabulary.ts';
import { DATA_WAYS, HARMLESS_KEYS } from '../model/policy.ts';
import { defineCommand } from './command.ts';
import { policyOf } from './policy.ts';

const words = z.array(z.string());

export const allowlist = defineCommand({
  summary: 'List all that can be sent to a device, and the allow-lists that are in force.',
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({
    shapes: z.array(
      z.object({
        name: z.string(),
        via: z.enum(['shell', 'host', 'service', 'push', 'control']),
        pattern: z.string(),
        purpose: z.string(),
        changes_device: z.boolean(),
      }),
    ),
    notes: words,
    settings: words,
    permissions: words,
    /** A package or key must be in every list that is not null. */
    allow_lists: z.array(
      z.object({
        source: z.string(),
        packages: words.nullable(),
        keys: z.array(z.number()).nullable(),
      }),
    ),
    app_data: z.array(z.enum(DATA_WAYS)),
    apk_folder: z.string().nullable(),
    test_suites: words,
  }),
  async run(_, call) {
    const { lists, dataWays } = await policyOf(call);
    const { apkFolder, testSuites = {} } = await call.workspace.settings();
    return {
      shapes: REQUEST_SHAPES.map(({ name, via, pattern, purpose, changesDevice }) => ({
        name,
        via,
        pattern,
        purpose,
        changes_device: changesDevice,
      })),
      notes: [
        'Every word is sent in single quotes. Most lines end with an echo of their exit code.',
        AS_APP_MEANING,
        `Keys ${HARMLESS_KEYS.join(' and ')} keep the screen on and wake it, and are always allowed.`,
      ],
      settings: SETTING_NAMES,
      permissions: RUNTIME_PERMISSIONS,
      allow_lists: lists.map(({ source, packages = null, keys = null }) => ({
        source,
        packages,
        keys,
      })),
      app_data: dataWays,
      apk_folder: apkFolder ?? null,
      test_suites: Object.keys(testSuites),
    };
  },
});

import { z } from 'zod';
import { PlayproofError } from '../../../base/errors.ts';
import type { Device } from '../../../device/device.ts';
import type { LogEntry } from '../../../device/logcat/log-line.ts';
import { entriesAbout } from '../../../device/logcat/log-query.ts';
import type { Call } from '../../command.ts';
import { deviceId } from '../../devices/device-argument.ts';
import { permit, policyOf } from '../../policy.ts';
import { succeeded } from '../arguments.ts';
import { withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { appPackage } from './arguments.ts';

const LEVELS = ['V', 'D', 'I', 'W', 'E', 'F'] as const;
/** With "assert", which older systems print for the gravest lines. */
const RANKS = `${LEVELS.join('')}A`;
const LONGEST_LINE = 1000;

export const logcat = defineTool({
  summary:
    "Read the phone's latest log lines. With package: what that app logged, also before a crash, and what the system logged about it.",
  effect: 'read',
  input: z.strictObject({
    device_id: deviceId,
    package: appPackage.optional(),
    tag: z.string().min(1).max(200).optional(),
    level: z.enum(LEVELS).default('I').describe('And graver.'),
    contains: z.string().min(1).max(200).optional(),
    last_s: z.number().positive().max(86_400).default(300),
    max_lines: z.int().min(1).max(2000).default(200),
  }),
  output: succeeded.extend({
    lines: z.array(z.string()),
    matched: z.int(),
    truncated: z.boolean(),
  }),
  async run({ device_id, package: app, tag, level, contains = '', last_s, max_lines }, call) {
    await permitReading(app, call);
    const entries = await withSeat(call, device_id, ({ open: { device } }) =>
      entriesOf(device, app, last_s, call.signal),
    );
    const matches = entries.filter(
      (entry) =>
        RANKS.indexOf(entry.level) >= RANKS.indexOf(level) &&
        (tag === undefined || entry.tag === tag) &&
        entry.message.toLowerCase().includes(contains.toLowerCase()),
    );
    const shown = matches.slice(-max_lines).map(({ line }) => line);
    return {
      ok: true as const,
      lines: shown.map((line) => line.slice(0, LONGEST_LINE)),
      matched: matches.length,
      truncated: matches.length > max_lines || shown.some((line) => line.length > LONGEST_LINE),
    };
  },
});

/** The whole log would tell of the apps that an allow-list keeps out of reach. */
async function permitReading(app: string | undefined, call: Call): Promise<void> {
  if (app !== undefined) return permit(call, { package: app });
  const limiting = (await policyOf(call)).lists.find(({ packages }) => packages);
  if (!limiting) return;
  const message = `policy.packages in ${limiting.source} allows only some apps, so give "package".`;
  throw new PlayproofError('refused', message);
}

async function entriesOf(
  device: Device,
  app: string | undefined,
  seconds: number,
  signal: AbortSignal,
): Promise<LogEntry[]> {
  const entries = await device.readLog(seconds, signal);
  if (app === undefined) return entries;
  return entriesAbout(entries, (name) => name === app, await device.apps.pidsOf(app, signal));
}

import { dirname } from 'node:path';
import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { nonEmpty } from '../../model/fields.ts';
import { saveAdbPath, settingsFile } from '../../project/user-settings.ts';
import { defineCommand } from '../command.ts';
import { typedPath } from './typed-path.ts';

const output = z.object({ adb_path: z.string() });

export const locateAdb = defineCommand({
  summary: "Use the adb at a path from now on. It is kept in the user's settings.",
  effect: 'privileged',
  input: z.strictObject({ path: nonEmpty }),
  output,
  async run({ path }, { workspace, signal }) {
    refuseIfOverridden();
    return adopt(typedPath(path, workspace), signal);
  },
});

export const installAdb = defineCommand({
  summary: "Download Google's adb, under the Android SDK's terms, and use it from now on.",
  effect: 'privileged',
  input: z.strictObject({}),
  output,
  async run(_, { signal }) {
    refuseIfOverridden();
    const { downloadAdb } = await import('./platform-tools.ts');
    return adopt(await downloadAdb(dirname(settingsFile()), signal), signal);
  },
});

async function adopt(path: string, signal: AbortSignal): Promise<{ adb_path: string }> {
  const { checkAdb } = await import('./platform-tools.ts');
  const program = await checkAdb(path, signal);
  await saveAdbPath(program);
  return { adb_path: program };
}

function refuseIfOverridden(): void {
  if (!process.env.ADB) return;
  const message = 'The variable ADB would overrule this. Unset it, and start Playproof again.';
  throw new PlayproofError('bad-argument', message);
}

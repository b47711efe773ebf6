import { z } from 'zod';
import { Deeds } from '../../../agent/deeds.ts';
import { type Install, planInstall } from '../../../device/packages/packages.ts';
import { shapes } from '../../../device/shell/command-shapes.ts';
import { type Apk, ApkFolder } from '../../../project/apk-folder.ts';
import type { Call } from '../../command.ts';
import { planForApp } from '../../devices/app-plans.ts';
import { deviceId } from '../../devices/device-argument.ts';
import { permit } from '../../policy.ts';
import { nothing, succeeded } from '../arguments.ts';
import { actOnSeat, withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { anApp } from './arguments.ts';
import { changeApp } from './change-app.ts';

const INSTALL_LIMIT_MS = 20 * 60_000;

export const listApps = defineTool({
  summary: 'List the packages that were installed on the phone, or with include_system all.',
  effect: 'read',
  input: z.strictObject({ device_id: deviceId, include_system: z.boolean().default(false) }),
  output: succeeded.extend({ packages: z.array(z.string()) }),
  run: ({ device_id, include_system }, call) =>
    withSeat(call, device_id, async ({ open: { device } }) => ({
      ok: true as const,
      packages: await device.packages.list(include_system ? 'all' : 'user', call.signal),
    })),
});

export const listApks = defineTool({
  summary: "List the APKs in the user's APK folder, newest first.",
  effect: 'privileged',
  onlyReads: true,
  input: nothing,
  output: succeeded.extend({
    apks: z.array(z.object({ file: z.string(), bytes: z.number(), modified: z.string() })),
  }),
  run: async (_, call) => ({ ok: true as const, apks: await (await apkFolderOf(call)).list() }),
});

const installInput = z.strictObject({
  device_id: deviceId,
  file: z.string().min(1).max(1000).describe('As list_apks names it.'),
  allow_downgrade: z.boolean().default(false),
  grant_permissions: z.boolean().default(false),
});

export const installApk = defineTool({
  summary: "Install or update an app from the user's APK folder. Its data is kept.",
  effect: 'privileged',
  limitMs: INSTALL_LIMIT_MS,
  input: installInput,
  output: succeeded.extend({
    package: z.string(),
    version_code: z.number().nullable(),
    version_name: z.string().nullable(),
  }),
  plan: async (input, call) => planInstall(await installOf(input, call)),
  async run(input, call) {
    const install = await installOf(input, call);
    await actOnSeat(call, input.device_id, (seat) => {
      seat.part(Deeds).forget();
      return seat.open.device.packages.install(install, call.signal);
    });
    return {
      ok: true as const,
      package: install.package,
      version_code: install.versionCode,
      version_name: install.versionName,
    };
  },
});

export const clearApp = defineTool({
  summary: "Erase an app's data and permissions, as if it had just been installed.",
  effect: 'input',
  destroys: true,
  input: anApp,
  output: succeeded,
  plan: ({ package: app }, call) => planForApp(app, call, [shapes.clear(app).line]),
  run: (input, call) =>
    changeApp(input, call, ({ packages }) => packages.clear(input.package, call.signal)),
});

export const uninstallApp = defineTool({
  summary: 'Uninstall an app, with its data.',
  effect: 'input',
  destroys: true,
  input: anApp,
  output: succeeded,
  plan: ({ package: app }, call) => planForApp(app, call, [shapes.uninstall(app).line]),
  run: (input, call) =>
    changeApp(input, call, ({ packages }) => packages.uninstall(input.package, call.signal)),
});

async function apkFolderOf({ workspace }: Call): Promise<ApkFolder> {
  return new ApkFolder((await workspace.settings()).apkFolder);
}

async function installOf(input: z.infer<typeof installInput>, call: Call): Promise<Apk & Install> {
  const apk = await (await apkFolderOf(call)).inspect(input.file);
  // The command that installs names no package, so the device layer cannot check it.
  await permit(call, { package: apk.package });
  return {
    ...apk,
    allowDowngrade: input.allow_downgrade,
    grantPermissions: input.grant_permissions,
  };
}

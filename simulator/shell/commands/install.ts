import { createRequire } from 'node:module';
import type { App } from '../../apps/app.ts';
import { blankApp } from '../../apps/blank.ts';
import { IDENTITY } from '../../phone/identity.ts';
import { SYSTEM_PACKAGES } from '../../phone/packages.ts';
import { type Command, CommandFailure } from '../command.ts';
import { serviceFlags } from '../flags.ts';

interface Manifest {
  package: string;
  versionCode?: number;
  versionName?: string;
  usesSdk: { minSdkVersion?: number } | null;
  usesPermissions: { name: string }[];
  application: { debuggable?: boolean; testOnly?: boolean };
}

interface ApkReader {
  open(apk: Buffer): Promise<{ readManifest(): Promise<Manifest> }>;
}

function failure(code: string, detail: string): CommandFailure {
  return new CommandFailure(`Failure [${code}: ${detail}]`);
}

async function readManifest(apk: Buffer, path: string): Promise<Manifest> {
  const reader = createRequire(import.meta.url)('@devicefarmer/adbkit-apkreader') as ApkReader;
  try {
    return await (await reader.open(apk)).readManifest();
  } catch {
    throw failure('INSTALL_PARSE_FAILED_NOT_APK', `Failed to parse ${path}`);
  }
}

/** Only the manifest is read. An app of the simulator's own gets its code back, and others none. */
export const install: Command = async (args, { phone, out }) => {
  const flags = serviceFlags('install', args, ['-r', '-t', '-d', '-g']);
  const [path = ''] = flags.operands;
  const apk = phone.storage.read(path)?.content;
  if (!apk) throw new CommandFailure(`Error: Unable to open file: ${path}`, 255);
  if (phone.faults.has('storage-full')) {
    throw failure(
      'INSTALL_FAILED_INSUFFICIENT_STORAGE',
      'Failed to override installation location',
    );
  }

  const manifest = await readManifest(apk, path);
  const name = manifest.package;
  const app: App = {
    ...(phone.ownApps.find(({ packageName }) => packageName === name) ?? blankApp(name)),
    versionCode: manifest.versionCode ?? 0,
    versionName: manifest.versionName ?? 'null',
    isDebuggable: manifest.application.debuggable ?? false,
    permissions: manifest.usesPermissions.map((permission) => permission.name),
  };
  assertInstallable(manifest, flags.has('-t'));
  const present = phone.packages.find(name)?.app;
  const mayDowngrade = flags.has('-d') && present?.isDebuggable;
  if (present && app.versionCode < present.versionCode && !mayDowngrade) {
    const detail = `Downgrade detected: Update version code ${app.versionCode} is older than current ${present.versionCode}`;
    throw failure('INSTALL_FAILED_VERSION_DOWNGRADE', detail);
  }

  phone.processes.stop(name, `stop ${name} due to installPackageLI`);
  const { granted } = phone.packages.install(app);
  if (flags.has('-g')) for (const permission of app.permissions ?? []) granted.add(permission);
  out('Success\n');
};

function assertInstallable(manifest: Manifest, allowsTestOnly: boolean): void {
  const leastSdk = manifest.usesSdk?.minSdkVersion ?? 1;
  if (leastSdk > Number(IDENTITY.sdk)) {
    const detail = `Requires newer sdk version #${leastSdk} (current version is #${IDENTITY.sdk})`;
    throw failure('INSTALL_FAILED_OLDER_SDK', detail);
  }
  if (manifest.application.testOnly && !allowsTestOnly) {
    throw failure('INSTALL_FAILED_TEST_ONLY', 'installPackageLI');
  }
  if (SYSTEM_PACKAGES.includes(manifest.package)) {
    const detail = `Package ${manifest.package} signatures do not match previously installed version; ignoring!`;
    throw failure('INSTALL_FAILED_UPDATE_INCOMPATIBLE', detail);
  }
}

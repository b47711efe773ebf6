import { open, readdir } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { z } from 'zod';
import { confine, staysInside } from '../base/confine.ts';
import { PlayproofError } from '../base/errors.ts';
import { isFolder, statOf } from '../base/files.ts';
import { LIMITS, MEGABYTE } from '../base/limits.ts';
import { packageName } from '../model/fields.ts';
import { didYouMean } from '../model/suggest.ts';
import { portablePath } from './file-names.ts';

const ZIP_SIGNATURE = Buffer.from('PK\x03\x04');
/** Deep enough for Gradle's `apk/<flavour>/<type>/`. */
const MOST_DEPTH = 4;

const manifestSchema = z.object({
  package: packageName,
  versionCode: z.number().nullable().catch(null),
  versionName: z.string().nullable().catch(null),
});

interface ApkReader {
  open(file: string): Promise<{ readManifest(): Promise<unknown> }>;
}

export interface ListedApk {
  /** From the folder. */
  file: string;
  bytes: number;
  modified: string;
}

export type Apk = z.infer<typeof manifestSchema> & { file: string; bytes: number };

/** The one folder that APKs are installed from. */
export class ApkFolder {
  readonly #folder: string;

  constructor(folder: string | undefined) {
    if (folder === undefined) {
      const message =
        'No APK can be installed until the user sets "apk_folder" in their own settings.';
      throw new PlayproofError('refused', message);
    }
    if (!isFolder(folder)) {
      const message = `${folder} is no folder. The user can correct "apk_folder" in their own settings.`;
      throw new PlayproofError('invalid-file', message);
    }
    this.#folder = folder;
  }

  /** The newest first. */
  async list(): Promise<ListedApk[]> {
    const apks = (await apksIn(this.#folder, MOST_DEPTH)).flatMap((path): ListedApk[] => {
      const stats = statOf(path);
      if (!stats?.isFile() || !staysInside(this.#folder, path)) return [];
      const file = portablePath(this.#folder, path);
      return [{ file, bytes: stats.size, modified: stats.mtime.toISOString() }];
    });
    return apks.sort((a, b) => b.modified.localeCompare(a.modified));
  }

  /** Throws unless `written` is an APK inside the folder. */
  async inspect(written: string): Promise<Apk> {
    const file = confine(this.#folder, written);
    const refusal = (reason: string): PlayproofError =>
      new PlayproofError('refused', `${JSON.stringify(written)} ${reason}`);
    if (!isApkName(file))
      throw refusal('does not end in .apk. Bundles (.aab, .apks) cannot be installed.');

    const stats = statOf(file);
    if (!stats?.isFile()) {
      const names = (await this.list()).map((apk) => apk.file);
      throw refusal(`is not in ${this.#folder}.${didYouMean(written, names) || ' List the APKs.'}`);
    }
    if (stats.size > LIMITS.apkMegabytes * MEGABYTE)
      throw refusal(`is over the limit of ${LIMITS.apkMegabytes / 1024} GB.`);
    if (!(await isZip(file))) throw refusal('is no APK: it does not start as a ZIP file does.');

    const manifest = await readManifest(file).catch(() => {
      throw refusal('has no readable AndroidManifest.xml. If it is still being copied, try again.');
    });
    return { ...manifest, file, bytes: stats.size };
  }
}

function isApkName(name: string): boolean {
  return name.toLowerCase().endsWith('.apk');
}

async function apksIn(folder: string, depth: number): Promise<string[]> {
  const found: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && depth > 1) found.push(...(await apksIn(path, depth - 1)));
    else if (isApkName(entry.name)) found.push(path);
  }
  return found;
}

async function isZip(file: string): Promise<boolean> {
  const handle = await open(file);
  try {
    const { buffer } = await handle.read({ buffer: Buffer.alloc(ZIP_SIGNATURE.length) });
    return buffer.equals(ZIP_SIGNATURE);
  } finally {
    await handle.close();
  }
}

async function readManifest(file: string): Promise<z.infer<typeof manifestSchema>> {
  const load = createRequire(import.meta.url);
  // Both use Bluebird, which adbkit can only configure before its first promise.
  load('@devicefarmer/adbkit');
  const reader = load('@devicefarmer/adbkit-apkreader') as ApkReader;
  return manifestSchema.parse(await (await reader.open(file)).readManifest());
}

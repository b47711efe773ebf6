import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, PlayproofError } from '../../base/errors.ts';
import { isFile, writeAtomically } from '../../base/files.ts';
import { installedPath } from '../../base/installation.ts';
import { download } from '../download.ts';
import { foldersOnPath } from '../search-path.ts';
import { SCRCPY_VERSION } from '../shell/command-shapes.ts';

export interface Release {
  url: string;
  sha256: string;
}

export interface JarSettings {
  /** The user's own copy, which is taken as it is. */
  file?: string;
  /** Where a download is kept. Without it nothing is downloaded. */
  cacheFolder?: string;
}

const FILE_NAME = `scrcpy-server-v${SCRCPY_VERSION}`;
const RELEASE: Release = {
  url: `https://github.com/Genymobile/scrcpy/releases/download/v${SCRCPY_VERSION}/${FILE_NAME}`,
  sha256: '7e70323ba7f259649dd4acce97ac4fefbae8102b2c6d91e2e7be613fd5354be0',
};
/** Only the installers have it. */
export const SHIPPED_SERVER = installedPath('dist', 'vendor', 'scrcpy-server');
const DOWNLOAD_LIMITS = { ms: 15_000, megabytes: 2 };
const REMEDY = `Get ${FILE_NAME} from scrcpy's releases, and set SCRCPY_SERVER_PATH to it.`;

/** The scrcpy server: from the setting, the app itself, an installed scrcpy of that version, or a download. */
export async function findServerJar(
  { file, cacheFolder }: JarSettings,
  signal: AbortSignal,
  release = RELEASE,
): Promise<string> {
  if (file) {
    if (isFile(file)) return file;
    throw new PlayproofError('stream-failed', `There is no scrcpy server at ${file}. ${REMEDY}`);
  }

  const cached = cacheFolder && join(cacheFolder, FILE_NAME);
  const candidates = [SHIPPED_SERVER, ...(cached ? [cached] : []), ...installedCopies()];
  for (const candidate of candidates.filter(isFile)) {
    if (sha256Of(await readFile(candidate)) === release.sha256) return candidate;
  }
  if (!cached) throw new PlayproofError('stream-failed', `No scrcpy server is here. ${REMEDY}`);

  try {
    const bytes = await download(release.url, DOWNLOAD_LIMITS, signal);
    if (sha256Of(bytes) !== release.sha256) throw new Error('its checksum is wrong');
    await writeAtomically(cached, bytes);
    return cached;
  } catch (cause) {
    signal.throwIfAborted();
    const message = `The scrcpy server could not be downloaded (${messageOf(cause)}). ${REMEDY}`;
    throw new PlayproofError('stream-failed', message, { cause });
  }
}

/** scrcpy keeps its server beside the program, or under the same prefix in share/. */
function installedCopies(): string[] {
  return foldersOnPath().flatMap((folder) => [
    join(folder, 'scrcpy-server'),
    join(folder, '..', 'share', 'scrcpy', 'scrcpy-server'),
  ]);
}

function sha256Of(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex');
}

import { execFile } from 'node:child_process';
import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { unzip, type Unzipped } from 'fflate';
import { messageOf, PlayproofError } from '../../base/errors.ts';
import { isFile, writeAtomically } from '../../base/files.ts';
import { download } from '../../device/download.ts';

const PROGRAM = process.platform === 'win32' ? 'adb.exe' : 'adb';
const SYSTEM = process.platform === 'win32' ? 'windows' : process.platform;
const GOOGLE_URL = `https://dl.google.com/android/repository/platform-tools-latest-${SYSTEM}.zip`;

const DOWNLOAD_TIMEOUT_MS = 180_000;
const VERSION_TIMEOUT_MS = 10_000;
const MAX_MEGABYTES = 100;

/** adb, its libraries and its licences. No name that matches can lead out of the folder. */
const WANTED = /^platform-tools\/(adb|adb\.exe|\w+\.dll|lib64\/\w[\w+.]*|NOTICE\.txt)$/;

/** The adb at `path`, which is the program or a folder above it, once it has shown that it runs. */
export async function checkAdb(path: string, signal: AbortSignal): Promise<string> {
  const candidates = [path, join(path, PROGRAM), join(path, 'platform-tools', PROGRAM)];
  // Another program must not be started just because it was picked by mistake.
  const program = candidates.find((each) => /[\\/]adb(\.exe)?$/i.test(each) && isFile(each));
  if (!program) {
    const message = `There is no ${PROGRAM} at ${path}. Choose the platform-tools folder.`;
    throw new PlayproofError('bad-argument', message);
  }
  try {
    const options = { signal, timeout: VERSION_TIMEOUT_MS, windowsHide: true };
    const { stdout } = await promisify(execFile)(program, ['version'], options);
    if (stdout.includes('Android Debug Bridge')) return program;
    throw new Error('it is some other program');
  } catch (cause) {
    const message = `${program} does not work (${messageOf(cause).trim()}). Get one made for this computer.`;
    throw new PlayproofError('adb-unavailable', message, { cause });
  }
}

/** Puts adb in `parent`/platform-tools, and returns the program. */
export async function downloadAdb(parent: string, signal: AbortSignal): Promise<string> {
  const url = process.env.PLAYPROOF_PLATFORM_TOOLS_URL || GOOGLE_URL;
  const limits = { ms: DOWNLOAD_TIMEOUT_MS, megabytes: MAX_MEGABYTES };
  const unpacked = download(url, limits, signal).then(unpack);
  const files = await unpacked.catch((cause: unknown) => {
    signal.throwIfAborted();
    const message =
      `adb could not be downloaded (${messageOf(cause)}). ` +
      `Get ${url} in a browser, unpack it, and give Playproof the folder.`;
    throw new PlayproofError('adb-unavailable', message, { cause });
  });

  for (const [name, bytes] of Object.entries(files)) {
    await writeAtomically(join(parent, name), Buffer.from(bytes));
  }
  const program = join(parent, 'platform-tools', PROGRAM);
  await chmod(program, 0o755);
  return program;
}

async function unpack(zip: Buffer): Promise<Unzipped> {
  const files = await new Promise<Unzipped>((resolve, reject) => {
    const filter = (file: { name: string; originalSize: number }): boolean =>
      WANTED.test(file.name) && file.originalSize < MAX_MEGABYTES * 1e6;
    unzip(zip, { filter }, (error, unzipped) => (error ? reject(error) : resolve(unzipped)));
  });
  if (!files[`platform-tools/${PROGRAM}`]) throw new Error(`it holds no ${PROGRAM}`);
  return files;
}

import { homedir } from 'node:os';
import { join } from 'node:path';
import { PlayproofError } from '../../base/errors.ts';
import { isFile } from '../../base/files.ts';
import { foldersOnPath, unquoted } from '../search-path.ts';

const PROGRAM = process.platform === 'win32' ? 'adb.exe' : 'adb';

/** The adb program: from the setting, else `ADB`, the SDK, PATH or a usual place. */
export function findAdb(setting: string | undefined, env = process.env): string {
  const chosen = setting || unquoted(env.ADB ?? '');
  if (chosen) {
    const program = [chosen, join(chosen, PROGRAM)].find(isFile);
    if (program) return program;
    const source = setting ? 'the setting adb_path' : 'the variable ADB';
    const message = `There is no adb at ${chosen}. Correct ${source}, or remove it.`;
    throw new PlayproofError('adb-unavailable', message);
  }

  const folders = [
    ...platformTools([env.ANDROID_HOME, env.ANDROID_SDK_ROOT]),
    ...foldersOnPath(env),
    ...platformTools([
      env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'Android', 'Sdk'),
      join(homedir(), 'Library', 'Android', 'sdk'),
      join(homedir(), 'Android', 'Sdk'),
    ]),
    // A program started from the macOS Dock has no Homebrew on its PATH.
    ...(process.platform === 'darwin' ? ['/opt/homebrew/bin', '/usr/local/bin'] : []),
  ];
  const program = folders.map((folder) => join(folder, PROGRAM)).find(isFile);
  if (program) return program;

  throw new PlayproofError(
    'adb-unavailable',
    'adb is not on PATH, in ANDROID_HOME or in the usual SDK folders. Install Android ' +
      'platform-tools, or set ADB to its path. To try Playproof without a phone, use --device sim.',
  );
}

function platformTools(sdks: (string | undefined)[]): string[] {
  return sdks.flatMap((sdk) => (sdk ? [join(unquoted(sdk), 'platform-tools')] : []));
}

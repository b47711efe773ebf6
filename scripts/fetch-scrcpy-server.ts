import { readFile } from 'node:fs/promises';
import { messageOf } from '../core/base/errors.ts';
import { writeAtomically } from '../core/base/files.ts';
import { installedPath } from '../core/base/installation.ts';
import { unstoppable } from '../core/base/waiting.ts';
import { findServerJar, SHIPPED_SERVER } from '../core/device/scrcpy/server-jar.ts';

// Puts the scrcpy server where the installers take it from. Only a file with the release's checksum will do.

try {
  const file = await findServerJar(
    { cacheFolder: installedPath('outputs', 'cache') },
    unstoppable(),
  );
  await writeAtomically(SHIPPED_SERVER, await readFile(file));
} catch (error) {
  console.error(
    `${messageOf(error).replace(/ Get scrcpy.*/, '')} No installer is built without it.`,
  );
  process.exitCode = 1;
}

import { randomBytes } from 'node:crypto';
import { link, realpath, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { renameDespiteScanners } from '../../base/despite-scanners.ts';
import { systemCode } from '../../base/errors.ts';
import { makeFolder, writeError } from '../../base/files.ts';
import type { RunReport } from '../../model/run-result.ts';
import { safeName } from '../run-folder.ts';
import { NODE_FRAMES_FOLDER } from '../node-frames.ts';
import { DEVICE_LOG_FILE } from '../timeline/device-log.ts';
import { listFiles, writeZip } from './zip-folder.ts';

/** Two such parts, and the rest, fit the 255 bytes of a file's name. */
const MAX_PART_BYTES = 90;

/** Zips a run's folder into `exportFolder`, and returns the zip's path. It replaces no file. */
export async function exportRun(
  folder: string,
  report: RunReport,
  exportFolder: string,
): Promise<string> {
  const stem = stemOf(report);
  const base = resolve(exportFolder, stem);
  const draft = `${base}.${randomHex()}.part`;
  makeFolder(dirname(base));
  try {
    // The export folder may be inside the run's, and then holds earlier zips of it.
    const earlier = join(await realpath(dirname(base)), stem);
    const files = await listFiles(await realpath(folder));
    await writeZip(
      draft,
      files.filter(({ path, name }) => !path.startsWith(earlier) && !staysHere(name)),
    );
    let path = `${base}.zip`;
    while (!(await publish(draft, path))) path = `${base}_${randomHex()}.zip`;
    return path;
  } catch (cause) {
    throw writeError(`${base}.zip`, cause);
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
}

function stemOf({ started_at, task, device, status }: RunReport): string {
  const time = started_at.slice(0, 19).replace(/[-:]/g, '').replace('T', '_');
  return [time, task, device, status].map(namePart).join('_');
}

function namePart(text: string): string {
  const characters = Array.from(safeName(text));
  while (Buffer.byteLength(characters.join('')) > MAX_PART_BYTES) characters.pop();
  return characters.join('');
}

/** False where the name is taken. A link, unlike a rename, never replaces a file. */
async function publish(draft: string, path: string): Promise<boolean> {
  try {
    await link(draft, path).catch(async () => {
      // FAT and some network shares have no links, so there the name is reserved first.
      await writeFile(path, '', { flag: 'wx' });
      await renameDespiteScanners(draft, path);
    });
    return true;
  } catch (error) {
    if (systemCode(error) === 'EEXIST') return false;
    throw error;
  }
}

function randomHex(): string {
  return randomBytes(3).toString('hex');
}

/** The report uses none of these. They are large, and the whole log tells of other apps too. */
function staysHere(name: string): boolean {
  return (
    name === DEVICE_LOG_FILE ||
    name.startsWith(`${NODE_FRAMES_FOLDER}/`) ||
    name.startsWith('video/run_')
  );
}

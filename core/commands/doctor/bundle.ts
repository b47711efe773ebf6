import { arch, availableParallelism, homedir, release, totalmem, type } from 'node:os';
import manifest from '../../../package.json' with { type: 'json' };
import { localIsoTime } from '../../base/clock.ts';
import { SCRCPY_VERSION } from '../../device/shell/command-shapes.ts';
import type { Checkup } from '../../model/doctor.ts';
import { encodePng } from '../../vision/image-file.ts';
import type { Specimens } from './check.ts';
import { scrub } from './scrub.ts';

const BUNDLE_VERSION = 1;
const MOST_LOG_LINES = 500;
const GIGABYTE = 1024 ** 3;

export interface CheckupRecord {
  checkup: Checkup;
  specimens: Specimens;
  date: Date;
}

/**
 * A zip for a bug report. Nothing of the project, the settings or the environment goes in, since
 * that is where tokens and webhooks are kept.
 */
export async function packBundle({
  checkup,
  specimens: { screenshot, log },
  date,
}: CheckupRecord): Promise<{ zip: Buffer; files: string[] }> {
  const clean = (text: string): string => scrub(text, homedir());
  const summary = {
    schema_version: BUNDLE_VERSION,
    time: localIsoTime(date),
    versions: {
      playproof: manifest.version,
      node: process.versions.node,
      electron: process.versions.electron ?? null,
      scrcpy: SCRCPY_VERSION,
    },
    computer: {
      system: `${type()} ${release()} ${arch()}`,
      cores: availableParallelism(),
      memory_gb: Math.round(totalmem() / GIGABYTE),
    },
    ...checkup,
    checks: checkup.checks.map((result) => ({ ...result, detail: clean(result.detail) })),
  };

  const files: Record<string, Buffer> = {
    'doctor.json': Buffer.from(`${JSON.stringify(summary, null, 2)}\n`),
  };
  if (screenshot) files['screenshot.png'] = await encodePng(screenshot);
  if (log) files['logcat.txt'] = Buffer.from(log.slice(-MOST_LOG_LINES).map(clean).join('\n'));

  const { zipSync } = await import('fflate');
  return { zip: Buffer.from(zipSync(files)), files: Object.keys(files) };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isFile, statOf } from '../../../core/base/files.ts';

const STALL_MS = 20_000;
const LONGEST_DOWNLOAD_MS = 10 * 60_000;
const POLL_MS = 250;

/** The npm package, found without importing it, which would start a download with no time limit. */
export function electronPackage(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/** The program, if it has been downloaded. */
export function electronBinary(folder = electronPackage()): string | undefined {
  if (!folder || !isFile(join(folder, 'path.txt'))) return undefined;
  const program = join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'));
  return isFile(program) ? program : undefined;
}

export interface DownloadOptions {
  signal: AbortSignal;
  onProgress: (bytes: number) => void;
  stallMs?: number;
}

/** Runs Electron's own installer. Resolves to the reason why it failed, if it did. */
export async function downloadElectron(
  folder: string,
  { signal, onProgress, stallMs = STALL_MS }: DownloadOptions,
): Promise<string | undefined> {
  // The installer reports nothing, so progress is read from the size of the folders that it fills.
  const scratch = await mkdtemp(join(tmpdir(), 'playproof-electron-'));
  const installer = spawn(process.execPath, [join(folder, 'install.js')], {
    env: { ...process.env, TMPDIR: scratch, TMP: scratch, TEMP: scratch },
    stdio: ['ignore', 'ignore', 'pipe'],
    windowsHide: true,
  });
  let said = '';
  installer.stderr.on('data', (text: Buffer) => (said = (said + text.toString()).slice(-4000)));
  const closed = once(installer, 'close');

  const startedAt = performance.now();
  let last = { bytes: 0, at: startedAt };
  try {
    while (installer.exitCode === null && installer.signalCode === null) {
      await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, POLL_MS))]);
      signal.throwIfAborted();
      const now = performance.now();
      const bytes = (await sizeOf(scratch)) + (await sizeOf(join(folder, 'dist')));
      if (bytes !== last.bytes) last = { bytes, at: now };
      if (now - last.at > stallMs) return `nothing arrived for ${stallMs / 1000} s`;
      if (now - startedAt > LONGEST_DOWNLOAD_MS) return 'it took too long';
      onProgress(bytes);
    }
    await closed;
    if (electronBinary(folder)) return undefined;
    return /\w*Error\b.*?: (.*)/.exec(said)?.[1] ?? 'its installer left no program';
  } finally {
    installer.kill();
    await closed;
    await rm(scratch, { recursive: true, force: true });
  }
}

async function sizeOf(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  return names.reduce((sum, name) => sum + (statOf(join(folder, name))?.size ?? 0), 0);
}

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { installedPath } from '../../core/base/installation.ts';
import { exercise, megabytesIn, run, strangersEnvironment } from './exercise.ts';

/** Each has been read: they print a line, or find an addon that npm has installed. */
const SCRIPTS_THAT_FETCH_NOTHING = ['msgpackr-extract', 'protobufjs', 'tesseract.js'];

const lockSchema = z.object({
  packages: z.record(z.string(), z.object({ hasInstallScript: z.boolean().optional() })),
});

const USERS_TEST = `import { openProject } from 'playproof';

const project = await openProject('.');
const run = await project.run('first-task', { device: 'sim' });
await project.close();
if (!run.passed) throw new Error(run.verdict);
`;

export async function checkTarball(folder: string): Promise<void> {
  run(installedPath(), 'npm', ['pack', '--pack-destination', folder]);
  const [name = ''] = readdirSync(folder);
  console.log(`${name}: ${Math.round(statSync(join(folder, name)).size / 1e6)} MB`);
  await checkInstalled(folder, join(folder, name));
}

export function checkGitUrl(folder: string): Promise<void> {
  return checkInstalled(folder, `git+${pathToFileURL(installedPath()).href}`);
}

async function checkInstalled(folder: string, source: string): Promise<void> {
  const env = strangersEnvironment(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  run(folder, 'npm', ['install', '--no-audit', '--no-fund', source], env);
  const modules = join(folder, 'node_modules');
  console.log(
    `installed: ${megabytesIn(modules)} MB, of which ${megabytesIn(join(modules, 'playproof'))} its own`,
  );

  const lock = lockSchema.parse(
    JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')),
  );
  const unknown = Object.entries(lock.packages)
    .filter(([, { hasInstallScript }]) => hasInstallScript)
    .map(([path]) => path.split('node_modules/').at(-1) ?? '')
    .filter((name) => !SCRIPTS_THAT_FETCH_NOTHING.includes(name));
  assert.deepEqual(unknown, [], 'These have install scripts, which may download from anywhere.');

  const project = await exercise(folder, join(modules, '.bin', 'playproof'));
  for (const name of ['test.js', 'test.ts']) writeFileSync(join(project, name), USERS_TEST);
  run(project, process.execPath, ['test.js'], env);
  const tsc = installedPath('node_modules', '.bin', 'tsc');
  run(project, tsc, ['--noEmit', '--strict', '--module', 'nodenext', 'test.ts'], env);
  console.log('library: a run, and its types');
}

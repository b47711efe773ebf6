import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkApp } from './install/packed-app.ts';
import { checkGitUrl, checkTarball } from './install/npm-package.ts';

// Installs Playproof as a stranger would, far from this checkout, and uses it. Name some of the
// ways as arguments, or none for all. The git URL gives the last commit, and the others the files as they are.

const WAYS: Record<string, (folder: string) => Promise<void>> = {
  tarball: checkTarball,
  git: checkGitUrl,
  app: checkApp,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS);
for (const name of chosen) {
  const check = WAYS[name];
  if (!check)
    throw new Error(`There is no way "${name}". There are: ${Object.keys(WAYS).join(', ')}.`);
  console.log(`\n${name}`);
  const folder = mkdtempSync(join(tmpdir(), 'playproof 安装 '));
  await check(folder);
  rmSync(folder, { recursive: true });
}

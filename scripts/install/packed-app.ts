import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { parse } from 'yaml';
import { isFile } from '../../core/base/files.ts';
import { installedPath } from '../../core/base/installation.ts';
import { exercise, megabytesIn, run } from './exercise.ts';

/** Packs the desktop app for Linux with Node in Electron's place, which needs no download of that. */
export async function checkApp(folder: string): Promise<void> {
  if (process.platform !== 'linux') return console.log('This check is for Linux.');
  const standIn = join(folder, 'electron');
  mkdirSync(join(standIn, 'resources'), { recursive: true });
  copyFileSync(process.execPath, join(standIn, 'electron'));

  // Node has no fuses, and the simulator needs no scrcpy server.
  const config = parse(readFileSync(installedPath('electron-builder.yml'), 'utf8'));
  delete config.electronFuses;
  delete config.beforePack;
  const file = join(folder, 'builder.json');
  writeFileSync(
    file,
    JSON.stringify({ ...config, electronDist: standIn, directories: { output: folder } }),
  );
  run(installedPath(), 'npx', [
    '--yes',
    'electron-builder@26.18.1',
    '--linux',
    '--dir',
    '--config',
    file,
  ]);

  const resources = join(folder, 'linux-unpacked', 'resources');
  console.log(`packed: ${megabytesIn(resources)} MB, without Electron`);
  for (const file of ['shim/playproof.cmd', 'licences/GPL-3.0.txt', 'app/docs/licences.md']) {
    assert.ok(isFile(join(resources, file)), `${file} is missing.`);
  }
  await checkImports(join(resources, 'app'));
  // The package has only the WebAssembly build of sharp, which it then falls back to.
  await exercise(folder, join(resources, 'shim', 'playproof'));
}

/** Every process and worker, also those that only Electron or a rare command starts. */
async function checkImports(app: string): Promise<void> {
  const entryPoints = readdirSync(join(app, 'dist'))
    .filter((name) => /\.c?js$/.test(name))
    .map((name) => join(app, 'dist', name));
  const packages = new Set<string>();
  await build({
    entryPoints,
    outdir: 'unused',
    bundle: true,
    write: false,
    platform: 'node',
    format: 'esm',
    plugins: [
      {
        name: 'note-packages',
        setup: (bundler) =>
          bundler.onResolve({ filter: /^[^./]/ }, ({ path }) => {
            if (!isBuiltin(path) && path !== 'electron') packages.add(path);
            return { external: true };
          }),
      },
    ],
  });
  // Loading a package also loads all that it needs in turn.
  const imports = [...packages].map((name) => `await import(${JSON.stringify(name)});`);
  run(app, process.execPath, ['--input-type=module', '--eval', imports.join('\n')]);
  console.log(
    `imports: ${entryPoints.length} entries, and the ${packages.size} packages that they load`,
  );
}

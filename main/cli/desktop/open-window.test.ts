import { once } from 'node:events';
import { chmodSync, copyFileSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { installedPath } from '../../../core/base/installation.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { downloadElectron, electronPackage } from './electron-binary.ts';
import { openWindow } from './open-window.ts';

const { signal } = new AbortController();
const invocation = { flags: { project: '/a b' }, terminal: { say() {}, status() {} }, signal };

beforeEach(() => void vi.stubEnv('DISPLAY', 'unused'));

/** Electron's real installer, in a folder of its own, with a mirror that answers as told. */
async function packageWithMirror(answer) {
  const mirror = createServer(answer).listen(0, '127.0.0.1');
  await once(mirror, 'listening');
  onTestFinished(() => mirror.close().closeAllConnections());
  const url = `http://127.0.0.1:${mirror.address().port}/`;
  for (const name of [
    'ELECTRON_MIRROR',
    'npm_config_electron_mirror',
    'NPM_CONFIG_ELECTRON_MIRROR',
  ]) {
    vi.stubEnv(name, url);
  }
  vi.stubEnv('electron_config_cache', scratchFolder());

  const root = scratchFolder({ 'electron/.keep': '' });
  symlinkSync(installedPath('node_modules'), join(root, 'node_modules'), 'junction');
  for (const name of ['install.js', 'package.json', 'checksums.json']) {
    copyFileSync(join(electronPackage(), name), join(root, 'electron', name));
  }
  return join(root, 'electron');
}

it('gives the reason and the remedy when the download is refused', async () => {
  const folder = await packageWithMirror((_, response) => response.writeHead(403).end());
  expect(await openWindow(invocation, folder)).toMatch(/downloaded \(.*403.*ELECTRON_MIRROR/);
});

it('gives up on a download that stalls', async () => {
  const folder = await packageWithMirror(() => {});
  const options = { signal, onProgress() {}, stallMs: 1000 };
  expect(await downloadElectron(folder, options)).toBe('nothing arrived for 1 s');
});

describe.skipIf(process.platform === 'win32')('with a script in place of Electron', () => {
  function packageWith(script) {
    const folder = scratchFolder({ 'path.txt': 'app', 'dist/app': `#!/bin/sh\n${script}` });
    chmodSync(join(folder, 'dist/app'), 0o755);
    return folder;
  }

  it('passes on the flags, and not the variable that would make it Node', async () => {
    vi.stubEnv('ELECTRON_RUN_AS_NODE', '1');
    const folder = packageWith('echo "$2|$ELECTRON_RUN_AS_NODE" > "$0.log"');
    expect(await openWindow(invocation, folder)).toBeUndefined();
    expect(readFileSync(join(folder, 'dist/app.log'), 'utf8')).toBe('--project=/a b|\n');
  });

  it.each([
    ['FATAL: The SUID sandbox helper binary was found', /chmod 4755 ".*chrome-sandbox"/],
    ['libnss3.so: cannot open shared object file', /Electron stopped \(libnss3/],
  ])('explains "%s"', async (said, explanation) => {
    const folder = packageWith(`echo "${said}" >&2; exit 1`);
    expect(await openWindow(invocation, folder)).toMatch(explanation);
  });
});

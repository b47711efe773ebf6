import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, it, onTestFinished } from 'vitest';
import { playproof } from '../testing/cli.ts';
import { scratchFolder } from '../testing/scratch.ts';

describe('init', () => {
  it('makes a project whose task has no problem, not even a warning', async () => {
    const root = join(scratchFolder(), 'new', '游戏');
    expect((await playproof(['init', root])).json.root).toBe(root);
    const { json } = await playproof(['check', '--project', root]);
    expect(json.problems).toEqual([]);
    expect(existsSync(join(root, 'task_definitions/first-task.json'))).toBe(true);
  });

  it('adds the demo, unless it is to be bare', async () => {
    const made = async (...flags) =>
      (await playproof(['init', scratchFolder(), ...flags])).json.created;
    expect(await made()).toContain(join('task_definitions', 'smoke.recipe'));
    expect(await made('--bare')).toHaveLength(2);
  });

  it('leaves what is there, in whichever layout', async () => {
    const root = scratchFolder({ '.gitignore': 'mine', 'task/task_definitions/old.json': '{' });
    expect((await playproof(['init', root])).json.created).toEqual([]);
    expect(readdirSync(root)).toEqual(['.gitignore', 'task']);
    expect(readFileSync(join(root, '.gitignore'), 'utf8')).toBe('mine');
  });

  it('refuses a file', async () => {
    const { code, json } = await playproof(['init', join(scratchFolder({ a: '' }), 'a')]);
    expect([code, json.code]).toEqual([2, 'write-failed']);
  });
});

describe.skipIf(process.platform === 'win32')('getting adb', () => {
  const ADB = Buffer.from('#!/bin/sh\necho Android Debug Bridge version 1.0.41\n');

  async function install(body) {
    const server = createServer((_, response) => response.end(body)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const home = scratchFolder({ 'settings.json': '{\n  // Mine\n  "schema_version": 1\n}' });
    const env = {
      ADB: '',
      PLAYPROOF_SETTINGS: join(home, 'settings.json'),
      PLAYPROOF_PLATFORM_TOOLS_URL: `http://127.0.0.1:${server.address().port}/`,
    };
    const call = async (...args) => (await playproof(['call', ...args], { env })).json;
    return { home, call, result: await call('adb.install') };
  }

  it('unpacks adb alone, and notes it in the settings', async () => {
    const zip = zipSync({ 'platform-tools/adb': ADB, 'platform-tools/../stray': ADB });
    const { home, call, result } = await install(zip);
    expect(result).toEqual({ adb_path: join(home, 'platform-tools/adb') });
    expect(readdirSync(home)).toEqual(['platform-tools', 'settings.json']);
    expect(readFileSync(join(home, 'settings.json'), 'utf8')).toMatch(/Mine[^]*"adb_path"/);

    const locate = (path) => call('adb.locate', JSON.stringify({ path }));
    expect(await locate(`"${home}"`)).toEqual(result);
    expect((await locate(process.execPath)).error).toContain('There is no adb at');
  });

  it('says what to do when a page comes instead of the archive', async () => {
    const { home, result } = await install('<h1>Sign in to this Wi-Fi</h1>');
    expect(result.error).toMatch(/could not be downloaded .* in a browser/);
    expect(readdirSync(home)).toEqual(['settings.json']);
  });
});

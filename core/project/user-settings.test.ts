import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { readUserSettings } from './user-settings.ts';

function read(stored, env = {}) {
  const file = join(scratchFolder({ 'settings.json': stored }), 'settings.json');
  return readUserSettings({ PLAYPROOF_SETTINGS: file, ...env });
}

it('puts the environment before the file', async () => {
  const stored = { adb_path: 'my-adb', scrcpy_server: 'my-jar', download_scrcpy_server: false };
  const adb = { host: '127.0.0.1', port: 5037 };
  expect(await read(stored)).toEqual({
    adb: { ...adb, program: 'my-adb' },
    scrcpyServer: 'my-jar',
  });
  expect(await read(stored, { ADB: 'a', SCRCPY_SERVER_PATH: 'j' })).toEqual({
    adb,
    scrcpyServer: 'j',
  });
});

it.each([
  [{ ANDROID_ADB_SERVER_PORT: '6000' }, '127.0.0.1'],
  [{ ADB_SERVER_SOCKET: 'tcp:6000' }, '127.0.0.1'],
  [{ ADB_SERVER_SOCKET: 'tcp:lab.test:6000', ANDROID_ADB_SERVER_PORT: '1' }, 'lab.test'],
  [{ ADB_SERVER_SOCKET: 'tcp:[::1]:6000' }, '::1'],
])("reads adb's address from %j", async (env, host) => {
  expect((await read({}, env)).adb).toEqual({ host, port: 6000 });
});

it('names the place of a mistake', async () => {
  await expect(read({ adb_path: 1 })).rejects.toThrow('settings.json:2:3: error: "adb_path" must');
  await expect(read({}, { ANDROID_ADB_SERVER_PORT: 'x' })).rejects.toThrow('"x" is no port');
});

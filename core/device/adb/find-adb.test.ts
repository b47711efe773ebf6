import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { findAdb } from './find-adb.ts';

const ADB = process.platform === 'win32' ? 'adb.exe' : 'adb';

it('prefers the setting, then ADB, then the SDK, then PATH', () => {
  const places = ['set', 'env', 'sdk/platform-tools', 'bin'];
  const root = scratchFolder(Object.fromEntries(places.map((place) => [`${place}/${ADB}`, ''])));
  const onPath = { PATH: join(root, 'bin') };
  const inSdk = { ...onPath, ANDROID_HOME: join(root, 'sdk') };
  const named = { ...inSdk, ADB: join(root, 'env', ADB) };
  expect([
    findAdb(join(root, 'set'), named),
    ...[named, inSdk, onPath].map((env) => findAdb(undefined, env)),
  ]).toEqual(places.map((place) => join(root, place, ADB)));
});

it('names the source of a wrong path', () => {
  const empty = scratchFolder();
  expect(() => findAdb(empty, {})).toThrow('the setting adb_path');
  expect(() => findAdb(undefined, { ADB: empty })).toThrow('the variable ADB');
});

it.each([
  ['PATH', 'my sdk/platform-tools'],
  ['ADB', 'my sdk/platform-tools'],
  ['ANDROID_HOME', 'my sdk'],
])('takes a folder that stands in quotes in %s', (name, folder) => {
  const program = `my sdk/platform-tools/${ADB}`;
  const root = scratchFolder({ [program]: '' });
  expect(findAdb(undefined, { [name]: `"${join(root, folder)}"` })).toBe(join(root, program));
});

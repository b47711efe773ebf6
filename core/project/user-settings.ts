import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { applyEdits, modify } from 'jsonc-parser';
import { z } from 'zod';
import { PlayproofError } from '../base/errors.ts';
import { isFile, readText, writeAtomically } from '../base/files.ts';
import { formatVersion, nonEmpty } from '../model/fields.ts';
import { type AllowLists, allowListsSchema, DATA_WAYS, type DataWay } from '../model/policy.ts';
import { readJsonFile } from './json-file.ts';

const SETTINGS_VERSION = 1;
const DEFAULT_ADB_PORT = 5037;

const testSuiteSchema = z.strictObject({
  command: z.tuple([nonEmpty], z.string(), {
    error: 'must be a list of the program and its arguments, such as ["npm", "test"].',
  }),
  cwd: nonEmpty,
  timeout_s: z.number().positive().max(86_400).default(600),
  junit: nonEmpty.optional(),
});

const serverName = z
  .string()
  .regex(/^[\w.-]{1,40}$/, 'must be of letters, digits, "-", "_" or ".".');
const SERVER_ADDRESS = /^(?:\[([\da-f:]+)\]|([\w.-]+))(?::([1-9]\d{0,4}))?$/i;

const serverAddress = z
  .string()
  .transform((text) => {
    const [, ipv6, host = ipv6, port = DEFAULT_ADB_PORT] = SERVER_ADDRESS.exec(text) ?? [];
    return { host: host ?? '', port: Number(port) };
  })
  .refine(
    ({ host, port }) => host !== '' && port <= 65_535,
    'must be a host and its port, such as "192.168.1.7:5037".',
  );

// These name programs that Playproof runs, or reach past the game, so they are the user's to set
// and never a project's.
const settingsFileSchema = z.strictObject({
  schema_version: formatVersion(SETTINGS_VERSION),
  adb_path: nonEmpty.optional(),
  adb_servers: z.record(serverName, serverAddress).optional(),
  scrcpy_server: nonEmpty.optional(),
  download_scrcpy_server: z.boolean().default(true),
  policy: allowListsSchema.optional(),
  apk_folder: nonEmpty.optional(),
  app_data: z
    .strictObject({ run_as: z.boolean().optional(), su: z.boolean().optional() })
    .optional(),
  test_suites: z.record(nonEmpty, testSuiteSchema).optional(),
});

/** A command of the host that agents may run by its name. Its paths are absolute. */
export interface TestSuite {
  command: [program: string, ...args: string[]];
  cwd: string;
  timeoutMs: number;
  /** A JUnit file, or a folder of them. */
  junit?: string;
}

export interface UserSettings {
  adb: { host: string; port: number; program?: string };
  /** Those of other computers. */
  adbServers?: { name: string; host: string; port: number; isOthers: true }[];
  scrcpyServer?: string;
  /** Where downloads go. Absent where the user has turned them off. */
  cacheFolder?: string;
  allowLists?: AllowLists;
  apkFolder?: string;
  dataWays?: DataWay[];
  testSuites?: Record<string, TestSuite>;
}

const FOLDERS = envPaths('playproof', { suffix: '' });

export function settingsFile(env = process.env): string {
  return env.PLAYPROOF_SETTINGS || join(FOLDERS.config, 'settings.json');
}

/** This user's settings on this machine: the environment first, then `settings.json`. */
export async function readUserSettings(env = process.env): Promise<UserSettings> {
  const file = settingsFile(env);
  const stored =
    env.PLAYPROOF_SETTINGS || isFile(file)
      ? await readJsonFile(file, settingsFileSchema)
      : settingsFileSchema.parse({});

  return {
    adb: { ...adbServerAddress(env), program: env.ADB ? undefined : stored.adb_path },
    adbServers:
      stored.adb_servers &&
      Object.entries(stored.adb_servers).map(([name, at]) => ({ name, ...at, isOthers: true })),
    scrcpyServer: env.SCRCPY_SERVER_PATH || stored.scrcpy_server,
    cacheFolder: stored.download_scrcpy_server ? FOLDERS.cache : undefined,
    allowLists: stored.policy,
    apkFolder: stored.apk_folder && pathFrom(dirname(file), stored.apk_folder),
    dataWays: stored.app_data && DATA_WAYS.filter((way) => stored.app_data?.[way]),
    testSuites: stored.test_suites && testSuitesOf(stored.test_suites, dirname(file)),
  };
}

function testSuitesOf(
  stored: Record<string, z.infer<typeof testSuiteSchema>>,
  folder: string,
): Record<string, TestSuite> {
  const suites = Object.entries(stored).map(([name, suite]): [string, TestSuite] => {
    const cwd = pathFrom(folder, suite.cwd);
    const junit = suite.junit && pathFrom(cwd, suite.junit);
    return [name, { command: suite.command, cwd, timeoutMs: suite.timeout_s * 1000, junit }];
  });
  return Object.fromEntries(suites);
}

/** Never from the working directory, which may be a stranger's project. */
function pathFrom(folder: string, written: string): string {
  return resolve(
    folder,
    written.replace(/^~(?=$|[\\/])/, () => homedir()),
  );
}

/** Changes that one key, and keeps the file's comments. */
export async function saveAdbPath(program: string, env = process.env): Promise<void> {
  const file = settingsFile(env);
  // An edit could make a broken file worse.
  await readUserSettings(env);
  const text = isFile(file) ? await readText(file) : `{"schema_version": ${SETTINGS_VERSION}}\n`;
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  const edits = modify(text, ['adb_path'], program, { formattingOptions });
  await writeAtomically(file, applyEdits(text, edits));
}

/** From the variables that adb itself reads. */
function adbServerAddress(env: NodeJS.ProcessEnv): { host: string; port: number } {
  const [, socketHost, socketPort] =
    /^tcp:(?:\[?(.+?)\]?:)?(\d+)$/.exec(env.ADB_SERVER_SOCKET ?? '') ?? [];
  const written = socketPort || env.ANDROID_ADB_SERVER_PORT || String(DEFAULT_ADB_PORT);
  const port = Number(written);
  if (!Number.isInteger(port) || port < 1 || port > 65_535) {
    const message = `"${written}" is no port for the adb server. Correct ANDROID_ADB_SERVER_PORT.`;
    throw new PlayproofError('bad-argument', message);
  }
  return { host: socketHost || env.ANDROID_ADB_SERVER_ADDRESS || '127.0.0.1', port };
}

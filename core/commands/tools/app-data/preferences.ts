import { z } from 'zod';
import { prepareWrite } from '../../../device/app-data/data-changes.ts';
import type { DataFolder } from '../../../device/app-data/data-folder.ts';
import { dataPath } from '../../../device/app-data/data-paths.ts';
import {
  parsePreferences,
  type Preference,
  PREFERENCE_TYPES,
  withPreference,
} from '../../../device/app-data/preferences.ts';
import { shapes } from '../../../device/shell/command-shapes.ts';
import { anApp } from '../apps/arguments.ts';
import { succeeded } from '../arguments.ts';
import { defineTool } from '../tool.ts';
import { dataChange, withData } from './reach.ts';

const FOLDER = 'shared_prefs';

const aFile = z.string().regex(/^[^/]{1,200}$/, 'must be the name of a file in shared_prefs.');
const text = z.string().max(100_000);
const aValue = z.union([text, z.number(), z.boolean(), z.array(text).max(1000)]).nullable();

export const getPreferences = defineTool({
  summary: "Read an app's shared preferences: one file, or else all.",
  effect: 'privileged',
  onlyReads: true,
  input: anApp.extend({ file: aFile.optional() }),
  output: succeeded.extend({
    preferences: z.array(
      z.object({ file: z.string(), key: z.string(), type: z.string(), value: z.unknown() }),
    ),
  }),
  run: (input, call) =>
    withData(input, call, async (folder) => {
      const { signal } = call;
      const paths = input.file
        ? [(await folder.require(pathOf(input.file), 'file', signal)).path]
        : await allPaths(folder, signal);
      const preferences = [];
      for (const path of paths) {
        const file = path.slice(FOLDER.length + 1, -'.xml'.length);
        for (const { key, type, value } of await read(folder, path, signal)) {
          preferences.push({ file, key, type, value });
        }
      }
      return { ok: true as const, preferences };
    }),
});

const setInput = anApp.extend({
  file: aFile,
  key: z.string().min(1).max(1000),
  value: aValue.describe('Null removes it.'),
  type: z.enum(PREFERENCE_TYPES).optional().describe('An existing key keeps its own.'),
});

export const setPreference = defineTool({
  summary: 'Stop an app, and set or remove one of its shared preferences.',
  effect: 'privileged',
  destroys: true,
  input: setInput,
  output: succeeded,
  ...dataChange(async (input: z.infer<typeof setInput>, folder, call) => {
    const path = pathOf(input.file);
    const prepare = async (signal: AbortSignal): ReturnType<typeof prepareWrite> => {
      const content = Buffer.from(withPreference(await read(folder, path, signal), input));
      return prepareWrite(folder, { path, content, obsolete: [backupOf(path)] }, signal);
    };
    return {
      plan: (await prepare(call.signal)).plan,
      async carryOut(signal) {
        // What the app wrote until it stopped must not be lost, so the file is read again.
        await folder.run(shapes.forceStop(folder.app), signal);
        await (await prepare(signal)).carryOut(signal);
        return { ok: true as const };
      },
    };
  }),
});

function pathOf(file: string): string {
  return dataPath(`${FOLDER}/${file.replace(/\.xml$/, '')}.xml`);
}

/** Android leaves one where a write was cut short, and then trusts it over the file. */
function backupOf(path: string): string {
  return `${path}.bak`;
}

async function allPaths(folder: DataFolder, signal: AbortSignal): Promise<string[]> {
  if ((await folder.find(FOLDER, signal))?.kind !== 'folder') return [];
  const entries = await folder.list(FOLDER, 1, signal);
  return entries
    .filter(({ kind, path }) => kind === 'file' && path.endsWith('.xml'))
    .map(({ path }) => path);
}

async function read(folder: DataFolder, path: string, signal: AbortSignal): Promise<Preference[]> {
  const file = (await folder.find(backupOf(path), signal)) ?? (await folder.find(path, signal));
  return file ? parsePreferences((await folder.read(file, signal)).toString(), path) : [];
}

import { dirname, join } from 'node:path';
import { z } from 'zod';
import { isFolder, writeAtomically } from '../base/files.ts';
import { formatVersion, nonEmpty } from '../model/fields.ts';
import { readJsonFile } from './json-file.ts';
import { settingsFile } from './user-settings.ts';

const VERSION = 1;
const MOST_REMEMBERED = 10;

const fileSchema = z.object({ schema_version: formatVersion(VERSION), folders: z.array(nonEmpty) });

function listFile(): string {
  return join(dirname(settingsFile()), 'recent-projects.json');
}

// The list is a convenience, so failing to read or write it must not keep a project from opening.

/** The newest first, without those that are gone. */
export async function recentProjects(): Promise<string[]> {
  const stored = await readJsonFile(listFile(), fileSchema).catch(() => undefined);
  return stored?.folders.filter(isFolder) ?? [];
}

export async function rememberProject(root: string): Promise<void> {
  const folders = [...new Set([root, ...(await recentProjects())])].slice(0, MOST_REMEMBERED);
  const text = JSON.stringify({ schema_version: VERSION, folders }, null, 2);
  await writeAtomically(listFile(), `${text}\n`).catch(() => {});
}

import { realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { isFile, writeAtomically } from '../base/files.ts';
import { formatVersion } from '../model/fields.ts';
import { readJsonFile } from './json-file.ts';
import { settingsFile } from './user-settings.ts';

// Plug-ins and a scrcpy server are programs, and a project may come from anyone. So the list is the user's own.

const TRUST_VERSION = 1;

const fileSchema = z.object({
  schema_version: formatVersion(TRUST_VERSION),
  folders: z.array(z.string()),
});

export const HOW_TO_TRUST =
  "A project's programs run only once you trust it. Pass --trust, or trust it in the workbench.";

export async function mayRunPrograms(project: {
  root: string;
  isTrustedNow: boolean;
}): Promise<boolean> {
  return project.isTrustedNow || (await trustedFolders()).includes(await realpath(project.root));
}

export async function setTrusted(root: string, trusted: boolean): Promise<void> {
  const folder = await realpath(root);
  const others = (await trustedFolders()).filter((each) => each !== folder);
  const stored = { schema_version: TRUST_VERSION, folders: trusted ? [...others, folder] : others };
  await writeAtomically(trustFile(), `${JSON.stringify(stored, null, 2)}\n`);
}

async function trustedFolders(): Promise<string[]> {
  return isFile(trustFile()) ? (await readJsonFile(trustFile(), fileSchema)).folders : [];
}

function trustFile(): string {
  return join(dirname(settingsFile()), 'trusted-projects.json');
}

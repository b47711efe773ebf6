import { dirname, join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../../core/base/files.ts';
import { formatVersion } from '../../../core/model/fields.ts';
import { isSecretName } from '../../../core/model/task/parameters.ts';
import { readJsonFile } from '../../../core/project/json-file.ts';
import { settingsFile } from '../../../core/project/user-settings.ts';

const HISTORY_VERSION = 1;
/** Typed text may be a password, and a pairing code is one. */
const PRIVATE = /^\s*((action|do)\s+)?(input|type)\s|输入|键入|填入|^\s*devices?\s+pair\s/i;

const historySchema = z.object({
  schema_version: formatVersion(HISTORY_VERSION),
  lines: z.array(z.string()),
});

/** Newest first. It is only a comfort, so a file that cannot be read or written is no error. */
export async function readHistory(): Promise<string[]> {
  return (await readJsonFile(historyFile(), historySchema).catch(() => undefined))?.lines ?? [];
}

export async function saveHistory(lines: string[]): Promise<void> {
  const stored = {
    schema_version: HISTORY_VERSION,
    lines: lines.filter((line) => !PRIVATE.test(line) && !givesSecret(line)),
  };
  await writeAtomically(historyFile(), `${JSON.stringify(stored, null, 2)}\n`).catch(() => {});
}

function givesSecret(line: string): boolean {
  return [...line.matchAll(/--param\s+["']?([^=]+)=/g)].some(([, name = '']) => isSecretName(name));
}

function historyFile(): string {
  return join(dirname(settingsFile()), 'shell-history.json');
}

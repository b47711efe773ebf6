import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { isFile, makeFolder } from '../../base/files.ts';
import { settingsFile } from '../../project/user-settings.ts';
import manifest from '../../../package.json' with { type: 'json' };
import type { Workspace } from '../workspace.ts';

// An open workbench leaves its address among the user's own files, for their other processes.

const announcementSchema = z.object({
  schema_version: z.literal(1),
  port: z.int().min(1).max(65_535),
  token: z.string().regex(/^[\w-]+$/),
  pid: z.int().positive(),
});
export type Announcement = z.infer<typeof announcementSchema>;

/** Named by all that could make a command turn out otherwise, so only a true twin is found. */
export async function announcementFile(workspace: Workspace): Promise<string> {
  const { project, outFolder } = workspace;
  const adb = await workspace.settings().then(
    (settings) => settings.adb,
    () => null,
  );
  const root = realpathSync.native(project.root);
  const out = outFolder.replace(project.root, '');
  const traits = [
    manifest.version,
    root,
    out,
    project.config,
    project.configProblems,
    adb,
    settingsFile(),
  ];
  const name = createHash('sha256').update(JSON.stringify(traits)).digest('hex').slice(0, 32);
  return join(dirname(settingsFile()), 'workbenches', `${name}.json`);
}

/** Returns what withdraws it. */
export async function announce(
  workspace: Workspace,
  { port, token }: Pick<Announcement, 'port' | 'token'>,
): Promise<() => void> {
  const file = await announcementFile(workspace);
  makeFolder(dirname(file));
  const announcement: Announcement = { schema_version: 1, port, token, pid: process.pid };
  await writeFileAtomic(file, JSON.stringify(announcement), { mode: 0o600 });
  // A second workbench on the project may have replaced it.
  return () => {
    if (readAnnouncement(file)?.port === port) rmSync(file, { force: true });
  };
}

/** Undefined also where its process has died, since anything may have its port by now. */
export function readAnnouncement(file: string): Announcement | undefined {
  if (!isFile(file)) return undefined;
  try {
    const announcement = announcementSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
    process.kill(announcement.pid, 0);
    return announcement;
  } catch {
    return undefined;
  }
}

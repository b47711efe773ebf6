import { join } from 'node:path';
import { draftReproduction, type Mishap } from '../../agent/explore/reproduction.ts';
import { isInside } from '../../base/confine.ts';
import { writeAtomically } from '../../base/files.ts';
import { numbered } from '../../evidence/recorder/run-files.ts';
import { freeName, portablePath } from '../../project/file-names.ts';
import { ProjectFiles } from '../authoring/project-files.ts';
import type { Call } from '../command.ts';
import { sightOf } from '../recognition/sight-of.ts';

export interface Destination {
  runFolder: string;
  seq: number;
  /** Where given, the task also joins the project's own, under this name or one like it. */
  saveAs: string | undefined;
}

/** Returns the task's file in the run's folder, and its name in the project if it has one. */
export async function saveReproduction(
  mishap: Mishap,
  { runFolder, seq, saveAs }: Destination,
  call: Call,
): Promise<{ file: string; name?: string }> {
  const { workspace } = call;
  const { tasks, templates, queue } = workspace.service(ProjectFiles);
  const stem = `${numbered(seq)}_${mishap.type}_task`;
  let images = 0;

  const text = await draftReproduction(mishap, sightOf(call), async (name, png) => {
    if (saveAs) return queue.run(() => templates.save(name, png, false));
    const path = join(runFolder, `${stem}_${numbered(++images)}.png`);
    await writeAtomically(path, Buffer.from(png));
    const { root } = workspace.project;
    return isInside(root, path) ? portablePath(root, path) : path;
  });
  const file = `${stem}.json`;
  await writeAtomically(join(runFolder, file), text);
  if (!saveAs) return { file };

  return queue.run(async () => {
    const name = freeName(saveAs, workspace.tasks.names());
    await tasks.save(name, text);
    return { file, name };
  });
}

import { join } from 'node:path';
import { localIsoTime } from '../core/base/clock.ts';
import { makeFolder } from '../core/base/files.ts';
import { unstoppable } from '../core/base/waiting.ts';
import type { Workspace } from '../core/commands/workspace.ts';
import { examine } from '../core/engine/diagnosis/examine.ts';
import { diagnosisOf } from '../core/engine/diagnosis/explain-timeout.ts';
import { lookAtStill } from '../core/engine/look.ts';
import { NodeFrameWriter } from '../core/evidence/node-frames.ts';
import { numbered, RunFiles } from '../core/evidence/recorder/run-files.ts';
import { TRACE_FILE } from '../core/evidence/trace-file.ts';
import { parseUiTree } from '../core/hierarchy/ui-tree.ts';
import type { RunEventBody } from '../core/model/run-event.ts';
import { nodeNamed } from '../core/model/task/task.ts';
import { stillFrame } from '../core/vision/frame.ts';
import type { RgbaPicture } from '../core/vision/picture.ts';
import { Vision } from '../core/vision/recognizer.ts';

export type Shown = [node: string, picture: RgbaPicture, dump?: string];

let runs = 0;

/** Leaves the frames and the trace of a run in which each node met its picture. Returns its folder. */
export async function framedRun(
  { tasks, workers, assets, findingsFolder }: Workspace,
  name: string,
  screens: Shown[],
  params: Record<string, string> = {},
): Promise<string> {
  const { task, problems } = await tasks.load(tasks.find(name), params);
  if (!task) throw new Error(problems[0]?.message);
  const run_id = `${numbered(++runs, 6)}_abcdef`;
  const folder = join(findingsFolder, '20260101', 'phone', run_id);
  makeFolder(folder);
  const files = new RunFiles(folder, ({ message }) => {
    throw new Error(message);
  });
  const time = localIsoTime(new Date());
  const emit = (body: RunEventBody): void =>
    files.appendLine(TRACE_FILE, JSON.stringify({ t: 0, time, ...body }));
  const writer = new NodeFrameWriter(
    files,
    { task: name, params: task.given ?? {} },
    3,
    task.secrets ?? [],
  );

  emit({
    event: 'run_started',
    schema_version: 1,
    run_id,
    task: name,
    device: 'phone',
    task_version: task.version,
  });
  for (const [t, [node, picture, dump]] of screens.entries()) {
    const { recognition } = nodeNamed(task, node);
    const still = {
      frame: stillFrame(picture),
      tree: dump === undefined ? undefined : parseUiTree(dump),
    };
    const sources = {
      recognizer: new Vision(workers, assets),
      screen: task.screen,
      signal: unstoppable(),
    };
    const clue = await examine(recognition, lookAtStill(still, sources), { screen: task.screen });
    const diagnosis = clue && diagnosisOf(node, clue);
    await writer.keep({ node, t, recognition, dump, diagnosis }, still.frame);
    if (!diagnosis) continue;
    const { message } = diagnosis;
    const found = { seq: t + 1, node, message, time, evidence: {}, diagnoses: [diagnosis] };
    emit({ event: 'finding', finding: { type: 'task_failure', severity: 'error', ...found } });
  }
  return folder;
}

import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { draftTask } from '../../agent/recording/draft-task.ts';
import { ReplayWriter, saveAsReplay } from '../../agent/recording/replay-writer.ts';
import { Session } from '../../agent/recording/session.ts';
import { PlayproofError } from '../../base/errors.ts';
import { nonEmpty, pixel } from '../../model/fields.ts';
import { checkName, checkNameIsFree } from '../../project/file-names.ts';
import { ProjectFiles } from '../authoring/project-files.ts';
import { defineCommand } from '../command.ts';
import { HeldPictures } from '../live/held-pictures.ts';
import { sightOf } from '../recognition/sight-of.ts';
import type { Workspace } from '../workspace.ts';
import { recordingsFolder } from './recordings.ts';

/** A recording's folder. The newest by default. */
const session_dir = nonEmpty.optional();

const savedReplaySchema = z.object({ path: z.string(), taps: z.int(), timed: z.int() });

function openSession(path: string | undefined, workspace: Workspace): Promise<Session> {
  return path === undefined ? Session.newestIn(recordingsFolder(workspace)) : Session.open(path);
}

function newReplay({ project }: Workspace, name: string): ReplayWriter {
  return new ReplayWriter(join(project.root, 'replays'), name);
}

/** Throws unless a draft can be saved under this name. */
export function checkDraftName({ tasks }: Workspace, name: string, overwrite: boolean): void {
  checkName('task', name);
  if (!overwrite) checkNameIsFree('task', name, tasks.names());
}

export const draftRecording = defineCommand({
  summary: 'Make a task of a recording on the phone, each touch anchored on the screen before it.',
  effect: 'write',
  input: z.strictObject({ name: nonEmpty, session_dir, overwrite: z.boolean().default(false) }),
  output: z.object({
    name: z.string(),
    path: z.string(),
    steps: z.int(),
    /** The numbers of the steps that touch a fixed point, for want of an anchor. */
    unanchored: z.array(z.int()),
  }),
  async run({ name, overwrite, ...input }, call) {
    const { workspace } = call;
    const { tasks, templates, queue } = workspace.service(ProjectFiles);
    checkDraftName(workspace, name, overwrite);
    const session = await openSession(input.session_dir, workspace);
    const { text, nodes } = await draftTask(session, sightOf(call), (stem, png) =>
      queue.run(() => templates.save(stem, png, false)),
    );
    await queue.run(() => tasks.save(name, text));
    const unanchored = nodes.flatMap((node, index) => (node.comment ? [index + 1] : []));
    return { name, path: tasks.fileOf(name), steps: nodes.length, unanchored };
  },
});

export const replayRecording = defineCommand({
  summary: "Save a recording on the phone in the project's replays/, for the simulator to play.",
  effect: 'write',
  input: z.strictObject({ name: nonEmpty, session_dir }),
  output: savedReplaySchema,
  async run({ name, ...input }, call) {
    const session = await openSession(input.session_dir, call.workspace);
    return saveAsReplay(session, newReplay(call.workspace, name), sightOf(call));
  },
});

/** The replays that are being sent a screen at a time, since all at once is too large a message. */
class OpenReplays {
  readonly writers = new Map<string, ReplayWriter>();

  get(id: string): ReplayWriter {
    const writer = this.writers.get(id);
    if (writer) return writer;
    throw new PlayproofError('bad-argument', 'That replay is not open. Begin it again.');
  }
}

export const beginReplay = defineCommand({
  summary: "Begin a replay of held pictures, in the project's replays/.",
  effect: 'write',
  input: z.strictObject({ name: nonEmpty }),
  output: z.object({ replay_id: z.string() }),
  async run({ name }, { workspace }) {
    const replay_id = randomUUID();
    workspace.service(OpenReplays).writers.set(replay_id, newReplay(workspace, name));
    return { replay_id };
  },
});

export const addToReplay = defineCommand({
  summary: 'Add a held picture to a replay, with where it was tapped, or that it was scrolled.',
  effect: 'write',
  input: z.strictObject({
    replay_id: nonEmpty,
    picture_id: nonEmpty,
    tapped: z.tuple([pixel, pixel]).optional(),
    scrolled: z.boolean().default(false),
  }),
  output: z.object({}),
  async run({ replay_id, picture_id, ...departure }, call) {
    const replays = call.workspace.service(OpenReplays);
    const writer = replays.get(replay_id);
    const frame = call.workspace.service(HeldPictures).get(picture_id);
    // It is open again only if this succeeds, since a failure discards it.
    replays.writers.delete(replay_id);
    await writer.orDiscard(() => writer.add(frame, departure, sightOf(call)));
    replays.writers.set(replay_id, writer);
    return {};
  },
});

export const finishReplay = defineCommand({
  summary: 'Finish a replay, which comes to rest on the last picture added.',
  effect: 'write',
  input: z.strictObject({ replay_id: nonEmpty }),
  output: savedReplaySchema,
  async run({ replay_id }, { workspace }) {
    const replays = workspace.service(OpenReplays);
    const saved = await replays.get(replay_id).finish();
    replays.writers.delete(replay_id);
    return saved;
  },
});

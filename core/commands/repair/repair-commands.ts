import { basename } from 'node:path';
import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { writeAtomically } from '../../base/files.ts';
import { nonEmpty } from '../../model/fields.ts';
import {
  REPAIR_KINDS,
  type RepairKind,
  repairOfferSchema,
  repairSchema,
  taskRetestSchema,
} from '../../model/repair.ts';
import { portablePath } from '../../project/file-names.ts';
import { withoutExtension } from '../../project/template-files.ts';
import { fileOf, mendFile, type Site } from '../../repair/mend.ts';
import { type Proposal, propose } from '../../repair/propose.ts';
import type { Proven } from '../../repair/prove.ts';
import { retest } from '../../repair/retest.ts';
import { taskText } from '../authoring/editing-commands.ts';
import { ProjectFiles } from '../authoring/project-files.ts';
import { type Call, defineCommand } from '../command.ts';
import { aRun, findRun } from '../history/find-run.ts';
import { workshopOf } from './workshop-of.ts';

const aTask = nonEmpty.max(1000);
const aNode = nonEmpty.max(1000);

const aMiss = z.strictObject({
  task: aTask,
  node: aNode.optional().describe('By default, the node that the run failed on'),
  run: aRun.optional().describe("A run's id. By default, the task's last"),
});

export const retestTask = defineCommand({
  summary:
    "Try a task's nodes on the frames of its past runs, with no device. Flags those that miss, match twice or barely pass.",
  effect: 'read',
  input: z.strictObject({
    task: aTask,
    node: aNode.optional(),
    text: taskText.optional().describe("Unsaved text, to try in place of the task's file"),
  }),
  output: taskRetestSchema,
  run: (request, call) => retest(request, workshopOf(call)),
});

export const proposeRepairs = defineCommand({
  summary:
    'Explain why a run missed a node, and propose repairs, each tried on past frames. Changes nothing.',
  effect: 'read',
  input: aMiss,
  output: repairOfferSchema,
  async run(input, call) {
    const { task, run, diagnosis, frame, site, proven, advice } = await proposalFor(input, call);
    const { tasksFolder } = call.workspace.project;
    const repairs = proven.flatMap(({ repair, remedy }) =>
      site ? { ...repair, file: portablePath(tasksFolder, fileOf(site, remedy)) } : [],
    );
    return {
      task,
      run,
      params: frame?.params ?? {},
      diagnosis,
      frame: frame?.file ?? null,
      repairs,
      advice,
    };
  },
});

const aRepair = aMiss.extend({ kind: z.enum(REPAIR_KINDS) });

export const applyRepair = defineCommand({
  summary: 'Save one of the proposed repairs, after trying it on past frames again.',
  effect: 'write',
  input: aRepair,
  output: z.object({
    node: z.string(),
    repair: repairSchema,
    file: z.string(),
    /** A template that was added. None is ever replaced. */
    template: z.string().nullable(),
  }),
  async plan(input, call) {
    const { site, remedy, repair } = chosen(await proposalFor(input, call), input.kind);
    return [`In ${fileOf(site, remedy)}, at '${site.node}': ${repair.summary}.`];
  },
  run(input, call) {
    const { queue, templates } = call.workspace.service(ProjectFiles);
    // In the queue from the start, so that what is saved is what was tried.
    return queue.run(async () => {
      const proposal = await proposalFor(input, call);
      const { site, remedy, repair } = chosen(proposal, input.kind);
      const old = withoutExtension(basename(proposal.diagnosis.template ?? 'repaired'));
      // A second repair of "shop-2" gives "shop-3", and not "shop-2-2".
      const wanted = old.replace(/-\d+$/, '');
      const added =
        remedy.template &&
        (await templates.addAll(new Map([[wanted, Buffer.from(remedy.template.png)]])));
      const template = added?.get(wanted) ?? null;
      const { file, text } = await mendFile(remedy, site, template ?? '');
      await writeAtomically(file, text);
      return { node: site.node, repair, file, template };
    });
  },
});

async function proposalFor(
  { task, node, run }: z.infer<typeof aMiss>,
  call: Call,
): Promise<Proposal> {
  const folder = run === undefined ? undefined : await findRun(run, call);
  return propose({ task, node, folder }, workshopOf(call));
}

function chosen(
  { site, proven, advice, diagnosis }: Proposal,
  kind: RepairKind,
): Proven & { site: Site } {
  const found = proven.find(({ repair }) => repair.kind === kind);
  if (found && site) return { ...found, site };
  const instead = advice ?? `There are: ${proven.map(({ repair }) => repair.kind).join(', ')}.`;
  throw new PlayproofError(
    'bad-argument',
    `There is no repair "${kind}" for '${diagnosis.node}'. ${instead}`,
  );
}

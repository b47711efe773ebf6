import { z } from 'zod';
import { renderSuiteJunit } from '../../evidence/suite/suite-junit.ts';
import { nonEmpty } from '../../model/fields.ts';
import { suiteResultSchema } from '../../model/suite/suite-result.ts';
import { defineCommand } from '../command.ts';
import { writeJunit } from '../runs/junit-file.ts';
import { planOfSuite } from '../runs/plan-task.ts';
import { checkedSuite } from '../suites/prepare-suite.ts';
import { runSuiteCommand } from '../suites/run-commands.ts';

// The queue's libraries load only when one of these runs. Nothing else needs Redis.

/** Such as `redis://:password@host:6379`. */
const lab = nonEmpty.max(2000);

const suiteInput = runSuiteCommand.input
  .omit({ device_id: true, devices: true, each: true })
  .extend({
    lab,
    /** How long to wait while no phone is on offer. */
    wait_s: z.number().min(0).max(86_400).default(60),
  });
export type LabSuiteInput = z.infer<typeof suiteInput>;

const workerInput = z.strictObject({
  lab,
  /** By default, every phone that is connected now or later. */
  devices: runSuiteCommand.input.shape.devices,
  /** The shared folder, where this host has it at another path than the suite's. */
  share: nonEmpty.optional(),
  name: nonEmpty.max(60).optional(),
});
export type LabWorkerInput = z.infer<typeof workerInput>;

export const LAB_COMMANDS = {
  'lab.suite': defineCommand({
    summary: "Hand a suite's cases to the workers of a lab, and gather one report.",
    effect: 'privileged',
    secrets: ['lab'],
    input: suiteInput,
    output: suiteResultSchema,
    plan: async (input, call) => planOfSuite(await checkedSuite(input, call)),
    async run(input, call) {
      const suite = await checkedSuite(input, call);
      const { playInLab } = await import('./play-in-lab.ts');
      const result = await playInLab(suite, input, call);
      if (input.junit) await writeJunit(input.junit, renderSuiteJunit(result, input.fail_on), call);
      return result;
    },
  }),

  'lab.worker': defineCommand({
    summary: "Offer this computer's phones to a lab, and play the cases that it hands out.",
    effect: 'privileged',
    secrets: ['lab'],
    input: workerInput,
    output: z.object({}),
    async run(input, call) {
      const { serveLab } = await import('./serve-lab.ts');
      await serveLab(input, call);
      return {};
    },
  }),
};

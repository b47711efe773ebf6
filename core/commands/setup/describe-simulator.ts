import { z } from 'zod';
import { defineCommand } from '../command.ts';
import { describeSimulator, simulatorOfferSchema } from '../simulator-process.ts';

export const describeSimulatorCommand = defineCommand({
  summary: 'List the bugs that can be switched on in the simulated phone.',
  effect: 'read',
  input: z.strictObject({}),
  output: simulatorOfferSchema,
  run: (_, { signal }) => describeSimulator(signal),
});

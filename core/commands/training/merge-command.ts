import { resolve } from 'node:path';
import { z } from 'zod';
import { nonEmpty } from '../../model/fields.ts';
import { censusSchema } from '../../training/dataset.ts';
import { defineCommand } from '../command.ts';
import { contextOf } from './step-context.ts';

export const mergeCommand = defineCommand({
  summary: 'Merge labelled frames with a data set into a new one, with a stable split.',
  effect: 'privileged',
  input: z.strictObject({
    base: nonEmpty.optional(),
    new_images: nonEmpty,
    new_labels: nonEmpty,
    out: nonEmpty,
    new_classes: z.array(nonEmpty).default([]),
    new_prefix: z
      .string()
      .regex(/^(?!\.)[^\\/:]*$/, 'must be the start of a file name.')
      .default(''),
    val_ratio: z.number().min(0).lt(1).optional(),
    seed: z.int().default(0),
    force: z.boolean().default(false),
  }),
  output: censusSchema.extend({ data: z.string(), added: z.number() }),
  async run(input, call) {
    const { merge } = await import('../../training/merge.ts');
    const request = {
      base: input.base && resolve(input.base),
      images: resolve(input.new_images),
      labels: resolve(input.new_labels),
      out: resolve(input.out),
      newClasses: input.new_classes,
      prefix: input.new_prefix,
      ratio: input.val_ratio,
      seed: input.seed,
      force: input.force,
    };
    return merge(request, contextOf(call));
  },
});

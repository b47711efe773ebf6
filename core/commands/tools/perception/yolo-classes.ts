import { basename, dirname } from 'node:path';
import { z } from 'zod';
import { hasCode } from '../../../base/errors.ts';
import { entryOf, readManifest } from '../../../project/model-manifest.ts';
import { DEFAULT_MODEL } from '../../../project/model-store.ts';
import { aName } from '../arguments.ts';
import { defineTool } from '../tool.ts';

export const listYoloClasses = defineTool({
  summary: "List a YOLO model's classes, and the project's models.",
  effect: 'read',
  input: z.strictObject({ model: aName.default(DEFAULT_MODEL) }),
  output: z.looseObject({
    available: z.boolean(),
    classes: z.record(z.string(), z.string()),
    models: z.array(z.string()),
  }),
  async run({ model }, { workspace: { assets } }) {
    const models = await assets.models.names();
    try {
      const { names: classes, path } = await assets.detector(model);
      const { version, date, notes } =
        entryOf(await readManifest(dirname(path)), basename(path)) ?? {};
      return { available: true, classes, models, model, version, date, notes };
    } catch (error) {
      if (!hasCode(error, 'invalid-file')) throw error;
      return { available: false, classes: {}, models, error: error.message };
    }
  },
});

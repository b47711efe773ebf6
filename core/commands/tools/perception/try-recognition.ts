import { z } from 'zod';
import { PlayproofError } from '../../../base/errors.ts';
import { resolution } from '../../../model/fields.ts';
import { recognitionSchema } from '../../../model/task/recognition.ts';
import { parseTolerantly } from '../../../model/tolerant-parse.ts';
import { checkAssets } from '../../../project/check-assets.ts';
import { ConfinedFiles } from '../../confined-files.ts';
import { aDevice } from '../../devices/device-argument.ts';
import { tryAnchor } from '../../live/anchor-commands.ts';
import { withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';

export const tryRecognition = defineTool({
  summary:
    'Try any recognition of the task format on the screen, exactly as a run would. A miss says why.',
  effect: 'read',
  failure: { found: false },
  input: aDevice.extend({
    // Spelt out, its schema would be longer than those of all other tools together.
    recognition: z.looseObject({ type: z.string() }),
    screen: resolution.optional().describe("The task's screen, if its ROIs are for another size."),
  }),
  output: z.intersection(z.object({ found: z.boolean() }), tryAnchor.output),
  async run({ recognition: written, ...input }, call) {
    const { value: recognition, complaints } = parseTolerantly(recognitionSchema, written);
    if (!recognition || complaints.length > 0) {
      throw new PlayproofError('bad-argument', complaints.map((each) => each.message).join(' '));
    }
    await checkAssets([{ recognition, path: [] }], call.workspace.service(ConfinedFiles).assets);
    const sighting = await withSeat(call, input.device_id, () =>
      tryAnchor.run({ ...input, recognition }, call),
    );
    return { found: sighting.hit !== null, ...sighting };
  },
});

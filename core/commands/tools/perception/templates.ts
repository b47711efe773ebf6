import { join } from 'node:path';
import { z } from 'zod';
import { PlayproofError } from '../../../base/errors.ts';
import { box } from '../../../model/fields.ts';
import { boxOf, encloses, formatBox, formatSize, sizeOf } from '../../../model/geometry.ts';
import { boxSchema } from '../../../model/sighting.ts';
import { checkName } from '../../../project/file-names.ts';
import { withoutExtension } from '../../../project/template-files.ts';
import { encodeRgbaPng } from '../../../vision/image-file.ts';
import { cutOut, type RgbaPicture } from '../../../vision/picture.ts';
import { ProjectFiles } from '../../authoring/project-files.ts';
import type { Call } from '../../command.ts';
import { ConfinedFiles } from '../../confined-files.ts';
import { aDevice } from '../../devices/device-argument.ts';
import { aName, nothing, succeeded } from '../arguments.ts';
import { withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';

export const listTemplates = defineTool({
  summary: "List the names of the project's template images.",
  effect: 'read',
  failure: 'error',
  input: nothing,
  output: z.array(z.string()),
  async run(_, { workspace }) {
    const names = await workspace.service(ProjectFiles).templates.names();
    return [...new Set(names)].sort();
  },
});

export const captureTemplate = defineTool({
  summary: 'Cut a region out of the screen, and save it as a template. It replaces one so named.',
  effect: 'write',
  destroys: true,
  input: aDevice.extend({ name: aName, region: box.describe('[x1, y1, x2, y2]') }),
  output: succeeded.extend({
    name: z.string(),
    path: z.string(),
    region: boxSchema,
    size: z.tuple([z.int(), z.int()]),
  }),
  plan: async ({ name, region }, call) => [
    `Save ${formatBox(region)} as ${targetOf(name, call).path}.`,
  ],
  async run({ device_id, region, ...input }, call) {
    const { name, path } = targetOf(input.name, call);
    // The video is lossy, and a template would keep its blocks for good.
    const { rgba: data, ...screen } = await withSeat(call, device_id, ({ open }) =>
      open.device.screen.capture(call.signal),
    );
    const { width, height } = sizeOf(region);
    if (width <= 0 || height <= 0 || !encloses(boxOf(screen), region)) {
      const message = `The region ${formatBox(region)} is empty, or not all on the ${formatSize(screen)} screen. Give [x1, y1, x2, y2] in device pixels.`;
      throw new PlayproofError('bad-argument', message);
    }

    const { picture } = cutOut({ format: 'rgba', ...screen, data }, region);
    const png = await encodeRgbaPng(picture as RgbaPicture);
    const { templates, queue } = call.workspace.service(ProjectFiles);
    await queue.run(() => templates.save(name, png, true));
    const size: [number, number] = [width, height];
    return { ok: true as const, name, path, region, size };
  },
});

function targetOf(written: string, { workspace }: Call): { name: string; path: string } {
  const name = withoutExtension(written);
  checkName('template', name);
  const fresh = join(workspace.project.templatesFolder, `${name}.png`);
  const path = workspace.templates.locate(name) ?? fresh;
  workspace.service(ConfinedFiles).assertReaches(written, path);
  return { name, path };
}

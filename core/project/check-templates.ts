import { hasCode } from '../base/errors.ts';
import { areaOf, formatBox, formatSize, sizeOf } from '../model/geometry.ts';
import { type Complaint, under, warning } from '../model/problem.ts';
import type { Anchor } from '../model/task/anchors.ts';
import { type LeafOf, partsOf } from '../model/task/recognition.ts';
import type { TemplateLookup } from '../vision/template/template-image.ts';

/** Finds the templates that are missing, unreadable, flat, or too large for their ROI. */
export async function checkTemplates(
  anchors: Anchor[],
  templates: TemplateLookup,
): Promise<Complaint[]> {
  const complaints: Complaint[] = [];
  for (const anchor of anchors) {
    for (const { part, path } of partsOf(anchor.recognition, anchor.path)) {
      if (part.type !== 'template') continue;
      complaints.push(...under(path, await checkTemplate(part, templates)));
    }
  }
  return complaints;
}

async function checkTemplate(
  { template, roi, scales }: LeafOf<'template'>,
  templates: TemplateLookup,
): Promise<Complaint[]> {
  try {
    const { picture } = await templates(template);
    if (!roi || areaOf(roi) === 0) return [];
    const room = sizeOf(roi);
    const smallest = Math.min(...scales);
    if (picture.width * smallest <= room.width && picture.height * smallest <= room.height)
      return [];
    const message =
      `The ROI ${formatBox(roi)} is smaller than the template "${template}" ` +
      `(${formatSize(picture)}), so it can never hit. Enlarge the ROI.`;
    return [warning('roi', ['roi'], message)];
  } catch (error) {
    if (!hasCode(error, 'invalid-file')) throw error;
    return [warning('template', ['template'], error.message)];
  }
}

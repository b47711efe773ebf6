import { hasCode } from '../base/errors.ts';
import { areaOf, formatBox, formatSize, sizeOf } from '../model/geometry.ts';
import { type Complaint, type Problem, under, warning } from '../model/problem.ts';
import { rationedSuggester } from '../model/suggest.ts';
import type { Anchor } from '../model/task/anchors.ts';
import type { Assembly } from '../model/task/assemble.ts';
import { NOT_IMPORTED } from '../model/task/not-imported.ts';
import { type LeafOf, partsOf, type Recognition } from '../model/task/recognition.ts';
import { NO_KEYPOINTS } from '../vision/feature/sight-feature.ts';
import { sceneFault } from '../vision/scene/classify.ts';
import type { TemplateImage } from '../vision/template/template-image.ts';
import { labelFault } from '../vision/yolo/detector.ts';
import { checkCustomActions } from './check-plugins.ts';
import type { ProjectAssets } from './project-assets.ts';

type TemplateNamed = (name: string) => Promise<TemplateImage>;

const featured = new WeakMap<TemplateImage, boolean>();

/** All that only the project's files can show to be wrong with a task. */
export async function checkAgainstProject(
  { nodes, anchors, place }: Assembly,
  assets: ProjectAssets,
): Promise<Problem[]> {
  const actionFaults = await checkCustomActions(nodes.values(), assets.plugins);
  return [...actionFaults, ...(await checkAssets(anchors, assets))].map(place);
}

/** Finds the templates, models, classes, languages and scenes that are missing or cannot work. */
export async function checkAssets(anchors: Anchor[], assets: ProjectAssets): Promise<Complaint[]> {
  const complaints: Complaint[] = [];
  const suggest = rationedSuggester();
  const templateNamed: TemplateNamed = (name) => assets.template(name, suggest);
  for (const anchor of anchors) {
    for (const { part, path } of partsOf(anchor.recognition, anchor.path)) {
      complaints.push(...under(path, await checkPart(part, assets, templateNamed)));
    }
  }
  return complaints;
}

function checkPart(
  part: Recognition,
  assets: ProjectAssets,
  templateNamed: TemplateNamed,
): Promise<Complaint[]> | Complaint[] {
  switch (part.type) {
    case 'template':
      return orWarning('template', 'template', () => checkTemplate(part, templateNamed));
    case 'feature':
      return orWarning('template', 'template', () => checkFeature(part, templateNamed));
    case 'yolo':
      return orWarning('model', 'model', async () => {
        const detector = await assets.detector(part.model);
        const fault = part.label && labelFault(detector, part.label);
        return fault ? [warning('model', ['label'], fault)] : [];
      });
    case 'ocr':
      return orWarning('language', 'lang', async () => {
        assets.ocrLanguage(part);
        return [];
      });
    case 'scene':
      return checkScene(part, assets);
    default:
      return [];
  }
}

async function orWarning(
  code: 'template' | 'model' | 'language',
  field: string,
  check: () => Promise<Complaint[]>,
): Promise<Complaint[]> {
  try {
    return await check();
  } catch (error) {
    if (!hasCode(error, 'invalid-file')) throw error;
    return [warning(code, [field], error.message)];
  }
}

async function checkTemplate(
  { template, roi, scales }: LeafOf<'template'>,
  templateNamed: TemplateNamed,
): Promise<Complaint[]> {
  const { picture } = await templateNamed(template);
  if (!roi || areaOf(roi) === 0) return [];
  const room = sizeOf(roi);
  const smallest = Math.min(...scales);
  if (picture.width * smallest <= room.width && picture.height * smallest <= room.height) return [];
  const message =
    `The ROI ${formatBox(roi)} is smaller than the template "${template}" ` +
    `(${formatSize(picture)}), so it can never hit. Enlarge the ROI.`;
  return [warning('roi', ['roi'], message)];
}

async function checkFeature(
  { template }: LeafOf<'feature'>,
  templateNamed: TemplateNamed,
): Promise<Complaint[]> {
  const image = await templateNamed(template);
  if (!featured.has(image)) {
    const { hasKeypoints } = await import('../vision/feature/match-features.ts');
    featured.set(image, await hasKeypoints(image.picture));
  }
  const message = `The template "${template}" ${NO_KEYPOINTS}.`;
  return featured.get(image) ? [] : [warning('template', ['template'], message)];
}

/** Checking runs no plug-in, so with one there any label may be right. */
async function checkScene(
  { expected }: LeafOf<'scene'>,
  assets: ProjectAssets,
): Promise<Complaint[]> {
  if (expected === NOT_IMPORTED) {
    const message =
      `"${NOT_IMPORTED}" stands for a recognition that could not be imported, and never hits. ` +
      'Replace it with one that finds the same thing.';
    return [warning('scene', ['expected'], message)];
  }
  if ((await assets.plugins.files()).length > 0) return [];
  const fault = sceneFault(await assets.scenes(), expected);
  return fault ? [warning('scene', ['expected'], fault)] : [];
}

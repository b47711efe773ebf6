import { type Box, clamp, grow, type Point } from '../model/geometry.ts';
import { type AnchorOption, hasWarning } from '../model/proposal.ts';
import { flawOf, type TemplateImage } from '../vision/template/template-image.ts';
import { countOf, repeatWarnings, type Scene } from './scene.ts';

type TemplateOption = Extract<AnchorOption, { kind: 'template' }>;

/** Half sides to try around a point. The smallest holds the least background. */
const REACHES = [36, 56, 84];
const LEAST_REACH = 6;

export async function templateAnchor(scene: Scene, bbox: Box): Promise<TemplateOption> {
  const { picture, png } = await scene.crop(bbox);
  const roi = scene.roiAround(bbox);
  const option: TemplateOption = { kind: 'template', png, bbox, roi, warnings: [] };
  if (flawOf(picture)) return { ...option, warnings: [{ code: 'flat' }] };

  const templates = async (name: string): Promise<TemplateImage> => ({ name, key: name, picture });
  const anywhere = { type: 'template', template: 'picked' };
  const onScreen = countOf(await scene.recognize(anywhere, { templates }));
  const inRoi =
    onScreen > 1 ? countOf(await scene.recognize({ ...anywhere, roi }, { templates })) : onScreen;
  option.warnings = repeatWarnings(inRoi, onScreen);

  const { earlier } = scene.sources;
  const before =
    earlier && (await scene.recognize({ ...anywhere, roi }, { templates, frame: earlier }));
  if (before && !before.hit) option.warnings.push({ code: 'moving' });
  return option;
}

/** The smallest square that can be told apart. It is centred, so its hit is the point itself. */
export async function templateAround(scene: Scene, point: Point): Promise<TemplateOption> {
  const tried: TemplateOption[] = [];
  for (const reach of REACHES) {
    const option = await templateAnchor(scene, squareAround(scene, point, reach * scene.unit));
    if (option.warnings.length === 0 || hasWarning(option, 'moving')) return option;
    tried.push(option);
  }
  const usable = tried.find((option) => !hasWarning(option, 'flat', 'ambiguous'));
  return usable ?? tried.reduce((_smaller, larger) => larger);
}

function squareAround({ frame: { size } }: Scene, point: Point, reach: number): Box {
  const inside = (at: number, side: number): number => clamp(at, LEAST_REACH, side - LEAST_REACH);
  const x = inside(point[0], size.width);
  const y = inside(point[1], size.height);
  const dx = Math.min(Math.round(reach), x, size.width - x);
  const dy = Math.min(Math.round(reach), y, size.height - y);
  return grow([x, y, x, y], dx, dy);
}

import { areaOf, type Box, boxOf, grow, intersect, sizeOf } from '../model/geometry.ts';
import { type AnchorOption, hasWarning, isSound, type Proposal } from '../model/proposal.ts';
import type { TextLine } from '../vision/ocr/page.ts';
import { controlAnchor } from './control-anchor.ts';
import type { Scene, Target } from './scene.ts';
import { templateAnchor, templateAround } from './template-anchor.ts';
import { isWording, landmarkAnchor, pickedLine, textAnchor } from './text-anchor.ts';

/** How far from a thing its caption can be. */
const CAPTION_REACH = 40;

/** Every way to recognise what was picked: a control's text, OCR text, a template. */
export async function proposeAnchor(scene: Scene, target: Target): Promise<Proposal> {
  const control = controlAnchor(scene, target);
  const lines = await scene.lines();
  const line = pickedLine(lines, target);
  const [text, template] = await Promise.all([
    line && textAnchor(scene, line),
    templateFor(scene, target, line),
  ]);

  const options = [control, text, template].filter((option) => option !== undefined);
  const caption = line && isWording(line) ? (text ?? line) : captionOf(scene, lines, template.bbox);
  return {
    label: (control?.kind === 'ui_text' ? control.text : caption?.text) ?? null,
    options: options.sort((a, b) => riskOf(a) - riskOf(b)),
  };
}

/** An anchor for the screen as a whole, away from `avoid`. There may be none. */
export async function proposeLandmark(scene: Scene, avoid?: Box): Promise<Proposal> {
  const landmark = await landmarkAnchor(scene, avoid);
  return { label: landmark?.text ?? null, options: landmark ? [landmark] : [] };
}

function templateFor(scene: Scene, target: Target, line?: TextLine): Promise<AnchorOption> {
  if ('box' in target) return templateAnchor(scene, target.box);
  if (!line || !isWording(line)) return templateAround(scene, target.point);
  const margin = Math.round(sizeOf(line.bbox).height / 8);
  return templateAnchor(scene, intersect(grow(line.bbox, margin), boxOf(scene.frame.size)));
}

function captionOf(scene: Scene, lines: TextLine[], box: Box): TextLine | undefined {
  const around = grow(box, CAPTION_REACH * scene.unit);
  const shared = ({ bbox }: TextLine): number => areaOf(intersect(bbox, around));
  return lines
    .filter((line) => isWording(line) && shared(line) > 0)
    .sort((a, b) => shared(b) - shared(a))[0];
}

function riskOf(option: AnchorOption): number {
  if (isSound(option)) return option.warnings.length;
  if (hasWarning(option, 'flat')) return 4;
  return hasWarning(option, 'ambiguous', 'moving') ? 3 : 2;
}

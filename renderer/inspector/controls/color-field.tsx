import { Pipette } from 'lucide-react';
import type { ReactNode } from 'react';
import { grow } from '../../../core/model/geometry.ts';
import { hexOf } from '../../../core/model/task/recognition.ts';
import type { MirrorAnswer } from '../../state/mirror-request.ts';
import { IconButton } from '../../ui/button.tsx';
import { messages } from '../../ui/messages.ts';
import { readNumbers } from '../format/typed-values.ts';
import { type Change, type FieldProps, type Slot, writeTyped } from '../slot.ts';
import { labelOf } from '../wording.ts';
import { takeFromMirror } from './from-mirror.ts';
import { Labelled } from './labelled.tsx';
import { TypedInput } from './typed-input.tsx';

const text = messages({
  pick: ['Pick a colour from the mirror', '从镜像取色'],
  drag: ['Drag a box inside the colour to look for.', '在要查找的颜色内拖动框选。'],
});

const ROI_MARGIN = 20;

export function ColorField({ field, slot }: FieldProps): ReactNode {
  const levels = Array.isArray(slot.value) ? slot.value.filter(Number.isInteger) : [];
  const pick = (): void =>
    takeFromMirror(slot, { wants: 'box', prompt: text.drag }, (answer) => changesFor(slot, answer));
  return (
    <Labelled label={labelOf(field)} slot={slot}>
      {(control) => (
        <div className="with-buttons">
          {levels.length === 3 && <span className="swatch" style={{ background: hexOf(levels) }} />}
          <TypedInput
            {...control}
            value={slot.value}
            read={readNumbers}
            onChange={(value) => writeTyped(slot, value)}
          />
          <IconButton icon={Pipette} label={text.pick} onClick={pick} />
        </div>
      )}
    </Labelled>
  );
}

/** A colour is found all over a screen, so it also gets a search area. */
async function changesFor({ path }: Slot, { box, png }: MirrorAnswer): Promise<Change[]> {
  const image = await createImageBitmap(new Blob([new Uint8Array(await png())]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
  canvas?.drawImage(image, 0, 0);
  const pixels =
    canvas?.getImageData(0, 0, image.width, image.height).data ?? new Uint8ClampedArray();
  // The median is not moved by a label on the colour, or by an edge caught in the box.
  const rgb = [0, 1, 2].map((channel) => {
    const levels = pixels.filter((_, at) => at % 4 === channel).sort();
    return levels[levels.length >> 1];
  });
  const roi = grow(box, ROI_MARGIN).map((side) => Math.max(0, side));
  return [
    [path, rgb],
    [[...path.slice(0, -1), 'roi'], roi],
  ];
}

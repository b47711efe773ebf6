import { Crosshair, Scan, Smartphone, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatPath, isError } from '../../../core/model/problem.ts';
import { useDevice } from '../../state/device.ts';
import { IconButton } from '../../ui/button.tsx';
import { messages } from '../../ui/messages.ts';
import type { FormField } from '../format/fields.ts';
import { readNumber } from '../format/typed-values.ts';
import { type FieldProps, isSet, itemsIn, type Slot, slotAt, write, writeTyped } from '../slot.ts';
import { labelOf } from '../wording.ts';
import { takeFromMirror } from './from-mirror.ts';
import { ProblemNotes } from './labelled.tsx';
import { TypedField } from './simple-fields.tsx';
import { TypedInput } from './typed-input.tsx';

const text = messages({
  left: ['Left', '左'],
  top: ['Top', '上'],
  right: ['Right', '右'],
  bottom: ['Bottom', '下'],
  width: ['Width', '宽'],
  height: ['Height', '高'],
  drawArea: ['Draw the search area on the mirror', '在镜像上框选查找区域'],
  dragArea: ['Drag a box around the area to search.', '拖动框选要查找的区域。'],
  wholeScreen: ['Search the whole screen', '查找整个屏幕'],
  deviceSize: ['Use the size of the device', '使用设备的尺寸'],
  x: ['Pick the point on the mirror', '在镜像上选取位置'],
  x1: ['Pick the start on the mirror', '在镜像上选取起点'],
  x2: ['Pick the end on the mirror', '在镜像上选取终点'],
  cx: ['Pick the centre on the mirror', '在镜像上选取中心'],
});

export function AreaField({ field, slot }: FieldProps): ReactNode {
  const draw = (): void =>
    takeFromMirror(slot, { wants: 'box', prompt: text.dragArea }, ({ box }) => [[slot.path, box]]);
  return (
    <Numbers field={field} slot={slot} parts={[text.left, text.top, text.right, text.bottom]}>
      {isSet(slot) && (
        <IconButton icon={X} label={text.wholeScreen} onClick={() => write(slot, undefined)} />
      )}
      <IconButton icon={Scan} label={text.drawArea} onClick={draw} />
    </Numbers>
  );
}

export function ScreenField({ field, slot }: FieldProps): ReactNode {
  const size = useDevice((device) => device.size);
  return (
    <Numbers field={field} slot={slot} parts={[text.width, text.height]}>
      <IconButton
        icon={Smartphone}
        label={text.deviceSize}
        disabled={!size}
        onClick={() => size && write(slot, [size.width, size.height])}
      />
    </Numbers>
  );
}

interface NumbersProps extends FieldProps {
  parts: string[];
  /** Buttons beside the label. */
  children: ReactNode;
}

function Numbers({ field, slot, parts, children }: NumbersProps): ReactNode {
  const label = labelOf(field);
  const values = itemsIn(slot);
  const change = (changed: number, value: unknown): void => {
    const after = parts.map((_, index) => (index === changed ? value : values[index]) ?? null);
    writeTyped(slot, after.every((part) => part === null) ? undefined : after);
  };
  return (
    <div className="field" role="group" aria-label={label} data-path={formatPath(slot.path)}>
      <div className="caption">
        <span className="grow">{label}</span>
        {children}
      </div>
      <div className="numbers">
        {parts.map((part, index) => (
          <TypedInput
            key={part}
            aria-label={part}
            aria-invalid={slotAt(slot, index).problems.some(isError)}
            title={part}
            placeholder={part}
            value={values[index]}
            read={readNumber}
            onChange={(value) => change(index, value)}
          />
        ))}
      </div>
      <ProblemNotes problems={slot.problems} label={label} />
    </div>
  );
}

/** The key of each point's y, by the key of its x. */
export const POINTS = { x: 'y', x1: 'y1', x2: 'y2', cx: 'cy' } as const;

export function startsPoint(key: string): key is keyof typeof POINTS {
  return Object.hasOwn(POINTS, key);
}

interface PointProps {
  name: keyof typeof POINTS;
  fields: FormField[];
  /** The object that holds both numbers. */
  owner: Slot;
}

export function PointFields({ name, fields, owner }: PointProps): ReactNode {
  const pick = (): void =>
    takeFromMirror(owner, { wants: 'point', prompt: text[name] }, ({ point: [x, y] }) => [
      [[...owner.path, name], x],
      [[...owner.path, POINTS[name]], y],
    ]);
  return (
    <div className="side-by-side">
      {fields.map((field) => (
        <TypedField key={field.key} field={field} slot={slotAt(owner, field.key)} />
      ))}
      <IconButton icon={Crosshair} label={text[name]} onClick={pick} />
    </div>
  );
}

import { Brush, SquareDashed, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { Box } from '../../core/model/geometry.ts';
import { call } from '../backend/client.ts';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { messages } from '../ui/messages.ts';
import { EraserStage, type EraserTool } from './eraser-stage.tsx';
import { replaceTemplate } from './template-changes.ts';

const text = messages({
  title: [(name: string) => `Erase a part of “${name}”`, (name: string) => `擦除“${name}”的部分`],
  hint: [
    'Drag over what changes, such as a counter or the background. Erased parts do not count in a match.',
    '在会变化的部分（如数字或背景）上拖动。擦除的部分不参与匹配。',
  ],
  picture: ['The template', '模板图像'],
  box: ['Box', '方框'],
  brush: ['Brush', '画笔'],
  undo: ['Undo', '撤销'],
  left: ['Left', '左'],
  top: ['Top', '上'],
  right: ['Right', '右'],
  bottom: ['Bottom', '下'],
  eraseBox: ['Erase this box', '擦除此区域'],
  cancel: ['Cancel', '取消'],
  save: ['Save', '保存'],
});

const EDGES = ['left', 'top', 'right', 'bottom'] as const;

export function EraserDialog({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  const image = useTemplateImage(name);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [tool, setTool] = useState<EraserTool>('box');
  const [strokes, setStrokes] = useState<Box[][]>([]);
  const [unfinished, setUnfinished] = useState<Box[]>([]);
  const [typed, setTyped] = useState<Box | null>(null);
  const [error, setError] = useState<string>();
  const erased = useMemo(() => [...strokes, unfinished].flat(), [strokes, unfinished]);

  function takeStroke(boxes: Box[], isDone: boolean): void {
    setUnfinished(isDone ? [] : boxes);
    setTyped(null);
    setError(undefined);
    if (isDone) setStrokes([...strokes, boxes]);
  }

  async function save(): Promise<void> {
    const blob = await new Promise<Blob | null>((resolve) => canvas.current?.toBlob(resolve));
    if (!blob) return;
    await replaceTemplate(name, new Uint8Array(await blob.arrayBuffer())).then(
      onClose,
      (cause: Error) => setError(cause.message),
    );
  }

  const isUntouched = strokes.length === 0;
  const buttons = (
    <>
      <Button onClick={onClose}>{text.cancel}</Button>
      <Button kind="primary" disabled={isUntouched} onClick={() => attempt(save())}>
        {text.save}
      </Button>
    </>
  );
  return (
    <Dialog title={text.title(name)} width={560} onClose={onClose} buttons={buttons}>
      <p className="soft">{text.hint}</p>
      <div className="row">
        <Button icon={SquareDashed} aria-pressed={tool === 'box'} onClick={() => setTool('box')}>
          {text.box}
        </Button>
        <Button icon={Brush} aria-pressed={tool === 'brush'} onClick={() => setTool('brush')}>
          {text.brush}
        </Button>
        <span className="grow" />
        <Button
          icon={Undo2}
          disabled={isUntouched}
          onClick={() => setStrokes(strokes.slice(0, -1))}
        >
          {text.undo}
        </Button>
      </div>
      {image && (
        <EraserStage
          label={text.picture}
          image={image}
          canvas={canvas}
          tool={tool}
          erased={erased}
          outline={typed}
          onStroke={takeStroke}
        />
      )}
      <BoxForm
        box={typed ?? [0, 0, 0, 0]}
        onChange={setTyped}
        onErase={(box) => takeStroke([box], true)}
      />
      {error && (
        <p role="alert" className="tone-error">
          {error}
        </p>
      )}
    </Dialog>
  );
}

interface BoxFormProps {
  box: Box;
  onChange: (box: Box) => void;
  onErase: (box: Box) => void;
}

/** Erasing by keyboard, or to the pixel. */
function BoxForm({ box, onChange, onErase }: BoxFormProps): ReactNode {
  const [left, top, right, bottom] = box;
  return (
    <form
      className="row eraser-fields"
      onSubmit={(event) => {
        event.preventDefault();
        onErase(box);
      }}
    >
      {EDGES.map((edge, index) => (
        <Field key={edge} label={text[edge]}>
          {(control) => (
            <input
              {...control}
              className="input"
              type="number"
              min={0}
              placeholder="0"
              value={box[index] || ''}
              onChange={({ target }) => onChange(box.with(index, Number(target.value)) as Box)}
            />
          )}
        </Field>
      ))}
      <Button type="submit" disabled={right <= left || bottom <= top}>
        {text.eraseBox}
      </Button>
    </form>
  );
}

function useTemplateImage(name: string): ImageBitmap | undefined {
  const [image, setImage] = useState<ImageBitmap>();
  useEffect(() => {
    const load = async (): Promise<void> => {
      const { png } = await call('template.read', { name });
      setImage(await createImageBitmap(new Blob([png])));
    };
    attempt(load());
  }, [name]);
  return image;
}

import {
  ImageUp,
  Pointer,
  Snowflake,
  SquareDashedMousePointer,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useAction } from '../state/actions.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { attempt } from '../ui/attempt.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { messages } from '../ui/messages.ts';
import { MAX_ZOOM, type Mode, modeOf, useMirror, zoomBy } from './mirror-state.ts';
import { endPick } from './picking/picks.ts';
import { freeze, goLive, showImage } from './picture/stand-in.ts';
import { focusStage } from './stage/stage-element.ts';

const text = messages({
  touch: ['Touch', '触控'],
  pick: ['Pick', '选取'],
  switchMode: ['Mirror: switch between Touch and Pick', '镜像：切换触控与选取'],
  freeze: ['Freeze', '定格'],
  zoomIn: ['Magnify the mirror', '放大镜像'],
  zoomOut: ['Shrink the mirror', '缩小镜像'],
  open: ['Open a screenshot', '打开截图'],
  file: ['Screenshot file', '截图文件'],
});

const MODE_KEY = 'F8';

function setMode(mode: Mode): void {
  endPick();
  if (mode === 'touch') goLive();
  useMirror.setState({ mode });
  focusStage();
}

export function MirrorToolbar(): ReactNode {
  const mode = useMirror(modeOf);
  const isLive = useMirror(({ standIn }) => standIn === null);
  const isBlank = useMirror(({ size }) => size === null);
  const zoom = useMirror((mirror) => mirror.zoom);
  const fileInput = useRef<HTMLInputElement>(null);

  useAction({
    id: 'mirror.mode',
    label: text.switchMode,
    icon: SquareDashedMousePointer,
    shortcut: MODE_KEY,
    whileTyping: true,
    run: () => setMode(mode === 'touch' ? 'pick' : 'touch'),
  });
  const toggleFreeze = useAction({
    id: 'mirror.freeze',
    label: text.freeze,
    icon: Snowflake,
    shortcut: 'F9',
    whileTyping: true,
    disabled: isBlank,
    run() {
      if (isLive) return freeze();
      endPick();
      goLive();
    },
  });
  const zoomOut = useAction({
    id: 'mirror.zoom-out',
    label: text.zoomOut,
    icon: ZoomOut,
    disabled: zoom === 1,
    run: () => zoomBy(1 / 2),
  });
  const zoomIn = useAction({
    id: 'mirror.zoom-in',
    label: text.zoomIn,
    icon: ZoomIn,
    disabled: isBlank || zoom === MAX_ZOOM,
    run: () => zoomBy(2),
  });
  const open = useAction({
    id: 'mirror.open',
    label: text.open,
    icon: ImageUp,
    run: () => fileInput.current?.click(),
  });

  const modeButton = (each: Mode): ReactNode => (
    <Button
      kind="quiet"
      icon={each === 'touch' ? Pointer : SquareDashedMousePointer}
      title={`${text[each]} (${MODE_KEY})`}
      aria-pressed={mode === each}
      onClick={() => setMode(each)}
    >
      {text[each]}
    </Button>
  );
  return (
    <div className="toolbar mirror-toolbar">
      {modeButton('touch')}
      {modeButton('pick')}
      <span className="grow" />
      <IconButton
        icon={Snowflake}
        label={text.freeze}
        shortcut={toggleFreeze.shortcut}
        aria-pressed={!isLive}
        disabled={isBlank}
        onClick={() => toggleFreeze.run()}
      />
      <ActionButton action={zoomOut} />
      <ActionButton action={zoomIn} />
      <ActionButton action={open} />
      <input
        ref={fileInput}
        type="file"
        accept="image/png,image/jpeg,image/webp,image/bmp"
        aria-label={text.file}
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          currentTarget.value = '';
          endPick();
          if (file) attempt(showImage(file, file.name));
        }}
      />
    </div>
  );
}

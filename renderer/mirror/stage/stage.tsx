import './stage.css';
import { type ReactNode, useId, useRef } from 'react';
import type { Size } from '../../../core/model/geometry.ts';
import { useMirrorRequest } from '../../state/mirror-request.ts';
import { ContextMenu } from '../../ui/menu.tsx';
import { messages } from '../../ui/messages.ts';
import { modeOf, useMirror } from '../mirror-state.ts';
import { viewer } from '../picture/viewer.ts';
import { useRecording } from '../recording/recorder.ts';
import { typeContentOf, typeKey } from '../touch/keyboard.ts';
import { Marks } from './marks.tsx';
import { focusStage, stageElement } from './stage-element.ts';
import { useCursor } from './use-cursor.ts';
import { usePointer } from './use-pointer.ts';
import { useRegionMenu } from './use-region-menu.ts';
import { useWheel } from './use-wheel.ts';

const text = messages({
  screen: ['Phone screen', '手机屏幕'],
  typing: ['Type on the phone', '在手机上输入'],
  touchKeys: ['Keys go to the phone. Escape is Back.', '按键会发送到手机。Escape 为返回键。'],
  pickKeys: [
    'Arrows move the cursor, and with Shift draw a box. Enter picks. Space taps.',
    '方向键移动光标，按住 Shift 画框。Enter 选取，空格点击。',
  ],
});

function placeCanvas(holder: HTMLElement | null): void {
  holder?.append(viewer.canvas);
}

/** The picture, what is drawn over it, and the pointer and keys on it. */
export function Stage({ size }: { size: Size }): ReactNode {
  const isAsked = useMirrorRequest(({ request }) => request !== null);
  const isPicking = useMirror(modeOf) === 'pick' || isAsked;
  const zoom = useMirror((mirror) => mirror.zoom);
  const isStale = useMirror(
    ({ trouble, standIn }) => !standIn && trouble !== null && trouble.state !== 'locked',
  );
  const isRecording = useRecording(({ isOn }) => isOn);
  const view = useRef<HTMLDivElement>(null);
  const typing = useRef<HTMLSpanElement>(null);
  const helpId = useId();

  const cursor = useCursor(size);
  const pointer = usePointer(size, () => typing.current?.focus({ preventScroll: true }));
  const menu = useRegionMenu(size, cursor.place);
  useWheel(view, size);

  const ratio = size.width / size.height;
  return (
    <div ref={view} className="mirror-view">
      <ContextMenu items={menu.items}>
        <div
          ref={stageElement}
          className="mirror-stage"
          style={{
            aspectRatio: ratio,
            width: `calc(min(100cqw, 100cqh * ${ratio}) * ${zoom})`,
          }}
          role="application"
          aria-label={text.screen}
          aria-describedby={helpId}
          tabIndex={0}
          data-picking={isPicking}
          data-recording={isRecording}
          data-stale={isStale}
          data-magnified={zoom > 2}
          {...pointer.handlers}
          onMouseDown={(event) => {
            // The browser would take the focus back from the element that receives typing.
            event.preventDefault();
            cursor.hide();
            if (document.activeElement !== typing.current) focusStage();
          }}
          onContextMenu={menu.onContextMenu}
          onKeyDown={isPicking ? cursor.onKeyDown : typeKey}
        >
          <div ref={placeCanvas} className="mirror-picture" />
          <Marks
            size={size}
            drawing={pointer.box ? { kind: 'box', box: pointer.box } : isPicking && cursor.place}
          />
          {/* An input method and a paste both need something editable to write into. */}
          {!isPicking && (
            <span
              ref={typing}
              className="mirror-typing"
              role="textbox"
              aria-label={text.typing}
              tabIndex={-1}
              contentEditable="plaintext-only"
              onInput={({ currentTarget, nativeEvent }) =>
                nativeEvent.isComposing || typeContentOf(currentTarget)
              }
              onCompositionEnd={({ currentTarget }) => typeContentOf(currentTarget)}
            />
          )}
        </div>
      </ContextMenu>
      <p id={helpId} hidden>
        {isPicking ? text.pickKeys : text.touchKeys}
      </p>
    </div>
  );
}

import { Bug, ChevronLeft, MessageSquareX } from 'lucide-react';
import { type MouseEvent, useRef } from 'react';
import { contains, type Size } from '../../../core/model/geometry.ts';
import { useEditor } from '../../state/editor.ts';
import type { MenuEntry } from '../../ui/menu.tsx';
import { messages } from '../../ui/messages.ts';
import { boxAt } from '../picking/choose-place.ts';
import {
  acceptPick,
  newPick,
  type Pick,
  type Place,
  type Purpose,
  usePick,
} from '../picking/picks.ts';
import { viewer } from '../picture/viewer.ts';
import { clampTo } from '../touch/stroke.ts';
import { pointOf } from './stage-element.ts';

const text = messages({
  popup: ['Dismiss this popup when it shows', '此弹窗出现时将其关闭'],
  popupBack: ['Press Back when this shows', '出现此内容时按返回键'],
  bug: ['This is a bug if it shows', '出现此内容即为缺陷'],
});

/** The menu for the box that has been picked, or else for the thing under the pointer or cursor. */
export function useRegionMenu(
  size: Size,
  cursor: Place | null,
): { items: MenuEntry[]; onContextMenu: (event: MouseEvent) => void } {
  const disabled = useEditor(({ name }) => name === null);
  const makePick = useRef<() => Pick | undefined>(undefined);

  function onContextMenu(event: MouseEvent): void {
    const point = clampTo(size, pointOf(event, size));
    const isByKey = event.button < 0;
    const { pick } = usePick.getState();
    const isOnPick = pick && (isByKey || contains(boxAt(pick.place), point));
    // The picture is taken now: a toast may be gone by the time that an item is chosen.
    const shot = viewer.shot();
    const place: Place = (isByKey ? cursor : null) ?? { kind: 'point', point };
    makePick.current = () => (isOnPick ? pick : shot && newPick(shot, place));
  }

  const add = (purpose: Purpose) => (): void => {
    const pick = makePick.current?.();
    if (pick) acceptPick({ ...pick, purpose });
  };
  const items: MenuEntry[] = [
    { label: text.popup, icon: MessageSquareX, disabled, run: add('popup') },
    { label: text.popupBack, icon: ChevronLeft, disabled, run: add('popup-back') },
    'separator',
    { label: text.bug, icon: Bug, disabled, run: add('bug') },
  ];
  return { items, onContextMenu };
}

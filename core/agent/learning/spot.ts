import type { Control, DescribedScreen } from '../../model/described-screen.ts';
import { areaOf, type Box, contains, grow, type Point, sizeOf } from '../../model/geometry.ts';

/** Where something was done. A key, a swipe or a tap on nothing that has a name has no control. */
export interface Spot {
  screen: DescribedScreen;
  control?: Control;
}

/** In heights of its words: how far a drawn button reaches beyond them. */
const PLATE = { across: 2, down: 0.8 };

/** The smallest control under a finger, or else the drawn button whose words it has just missed. */
export function spotAt(screen: DescribedScreen, point: Point | undefined): Spot {
  if (!point) return { screen };
  const tappable = screen.controls
    .filter(({ actions }) => actions.includes('tap'))
    .sort((a, b) => areaOf(a.bbox) - areaOf(b.bbox));
  const control =
    tappable.find(({ bbox }) => contains(bbox, point)) ??
    tappable.find(
      ({ role, label_source, bbox }) =>
        role === 'button' && label_source === 'ocr' && contains(plateAround(bbox), point),
    );
  return { screen, control };
}

function plateAround(words: Box): Box {
  const { height } = sizeOf(words);
  return grow(words, PLATE.across * height, PLATE.down * height);
}

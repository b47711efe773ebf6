import { ISLES } from '../art/atlas.ts';
import { OPEN_SKY, cloud } from '../art/backdrops.ts';
import { COLOR, faded } from '../art/palette.ts';
import { fill, oval, scatter } from '../art/shapes.ts';
import type { Game, Screen } from '../screen.ts';
import { type Part, type Point, type Sprite, group, part, sprite, square } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import { Camera } from '../widgets/camera.ts';
import { HEADER_Y, header } from '../widgets/header.ts';
import { TEXT, label } from '../widgets/label.ts';
import { pill } from '../widgets/panel.ts';

const REACH: Point = { x: 520, y: 720 };
const WAYPOINT_SPACING = 30;
/** Place names stop short of the title, so that the two are never read as one. */
const NAMES_TOP = 130;
const NAME_STYLE = { ...TEXT.light, size: 28 };

const CLOUD = sprite('cloud', { width: 200, height: 110 }, (canvas) => {
  cloud(canvas, faded(COLOR.ice, 0.2));
});

const WAYPOINT = sprite('waypoint', square(12), (canvas) =>
  fill(canvas, oval(0, 0, 5), COLOR.flame),
);

/** One to each cell of a grid, so that they spread evenly. */
const CLOUDS: Point[] = Array.from({ length: 42 }, (_, index) => ({
  x: ((index % 6) - 3 + scatter(index, 1) * 0.7) * 360,
  y: (Math.floor(index / 6) - 3.5 + scatter(index, 2) * 0.7) * 340,
}));

const ROUTE: Point[] = ISLES.flatMap((from, index) => {
  const to = ISLES[index + 1];
  if (!to) return [];
  const count = Math.round(Math.hypot(to.x - from.x, to.y - from.y) / WAYPOINT_SPACING);
  return Array.from({ length: count }, (_, step) => {
    const along = step / count;
    const sag = 40 * Math.sin(along * Math.PI);
    return { x: from.x + (to.x - from.x) * along, y: from.y + (to.y - from.y) * along + sag };
  });
});

export function map(game: Game): Screen {
  const camera = new Camera(REACH);

  function scenery(picture: Sprite, spot: Point): Part {
    const { zoom, settledZoom } = camera;
    return {
      sprite: picture,
      offset: camera.toView(spot),
      zoom: settledZoom,
      stretch: zoom / settledZoom,
    };
  }

  function placeNames(): Part[] {
    return ISLES.flatMap((isle) => {
      const offset = camera.toView({ x: isle.x, y: isle.y + isle.sprite.height * 0.32 });
      const name = label(game.text(isle.name), NAME_STYLE);
      const plate = pill(Math.round(name.width) + 28, 52);
      return [plate, name].map((picture) => ({ sprite: picture, offset, clipTop: NAMES_TOP }));
    });
  }

  return {
    back: () => game.go('lobby'),
    gesture(touch) {
      const { layout } = game;
      const middle = layout.toDisplay(CENTRE);
      const x = (touch.x - middle.x) / layout.scale;
      const y = (touch.y - middle.y) / layout.scale;
      return camera.touch({ ...touch, x, y });
    },
    layer() {
      const world = [
        ...CLOUDS.map((spot) => scenery(CLOUD, spot)),
        ...ROUTE.map((spot) => scenery(WAYPOINT, spot)),
        ...ISLES.map((isle) => scenery(isle.sprite, isle)),
        ...placeNames(),
      ];
      const zoom = `${game.text('zoom')} ${Math.round(camera.zoom * 100)}%`;
      return {
        backdrop: OPEN_SKY,
        elements: [
          ...group(CENTRE, world),
          { sprite: pill(340, 84), at: { x: CENTRE.x, y: HEADER_Y } },
          ...header(game, 'mapTitle'),
          ...group({ x: CENTRE.x, y: 1200 }, [
            part(pill(280, 76)),
            part(label(zoom, { ...TEXT.light, size: 36 })),
          ]),
        ],
      };
    },
  };
}

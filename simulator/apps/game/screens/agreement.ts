import { DUSK } from '../art/backdrops.ts';
import { tick } from '../art/icons.ts';
import { COLOR } from '../art/palette.ts';
import { fill, inked, place, slab } from '../art/shapes.ts';
import { spirit } from '../art/spirits.ts';
import type { Dialog, Game, Screen } from '../screen.ts';
import { type Part, type Sprite, part, sprite, square } from '../stage/layer.ts';
import { risingLanterns } from '../widgets/ambience.ts';
import { textButton } from '../widgets/button.ts';
import { TEXT, label, labelFrom } from '../widgets/label.ts';
import { dialogLayer, panel } from '../widgets/panel.ts';

const ROW = { width: 500, height: 92 };
const ROW_Y = 80;

function checkbox(ticked: boolean): Sprite {
  return sprite(`checkbox ${ticked}`, square(64), (canvas) => {
    inked(canvas, slab(0, 0, 56, 56, 13), ticked ? COLOR.ticked : COLOR.white);
    if (ticked) place(canvas, { scale: 0.45 }, tick);
  });
}

function rowPlate(color: string): Sprite {
  return sprite(`terms row ${color}`, ROW, (canvas) => {
    fill(canvas, slab(0, 0, ROW.width, ROW.height, 24), color);
  });
}

function terms(game: Game): Dialog {
  let ticked = false;
  const row: Part = {
    ...part(rowPlate(COLOR.sand), 0, ROW_Y),
    button: { id: 'terms', pressed: rowPlate(COLOR.tan), onTap: () => (ticked = !ticked) },
  };
  return {
    layer() {
      const content = [
        part(spirit('mochi'), 0, -164),
        part(label(game.text('termsLine1'), TEXT.note), 0, -74),
        part(label(game.text('termsLine2'), TEXT.note), 0, -24),
        row,
        part(checkbox(ticked), -196, ROW_Y),
        labelFrom(-134, ROW_Y, game.text('termsRead'), TEXT.body),
        textButton({
          id: 'accept',
          text: game.text('accept'),
          offset: { x: 0, y: 210 },
          disabled: !ticked,
          onTap: () => game.go('name'),
        }),
      ];
      return dialogLayer(panel({ title: game.text('termsTitle'), height: 620, content }));
    },
  };
}

export function agreement(game: Game): Screen {
  game.open(terms(game));
  return { layer: () => ({ backdrop: DUSK, elements: risingLanterns(0) }) };
}

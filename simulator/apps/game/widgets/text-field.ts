import { KEY } from '../../../phone/keycodes.ts';
import { COLOR } from '../art/palette.ts';
import { fill, line, slab } from '../art/shapes.ts';
import type { Game } from '../screen.ts';
import { type Part, type Sprite, part, sprite } from '../stage/layer.ts';
import { TEXT, label, shorten, withoutLastCharacter } from './label.ts';

const FIELD = { width: 500, height: 100 };

// It neither blinks nor follows text: the screen stays still, and OCR would read it as a letter.
const CARET = sprite('caret', { width: 4, height: 48 }, (canvas) => {
  fill(canvas, slab(0, 0, 4, 48, 2), COLOR.amber);
});

function frame(focused: boolean): Sprite {
  return sprite(`field ${focused}`, FIELD, (canvas) => {
    const shape = slab(0, 0, FIELD.width - 8, FIELD.height - 8, 24);
    fill(canvas, shape, COLOR.white);
    line(canvas, shape, focused ? COLOR.amber : COLOR.tan, focused ? 8 : 4);
  });
}

/** One line of text, which takes keys once it has been tapped. */
export class TextField {
  value = '';
  focused = false;
  readonly #game: Game;
  readonly #id: string;

  constructor(game: Game, id: string) {
    this.#game = game;
    this.#id = id;
  }

  readonly type = (text: string): boolean => {
    if (this.focused) this.value += text;
    return this.focused;
  };

  readonly key = (keycode: number): void => {
    if (this.focused && keycode === KEY.DEL) this.value = withoutLastCharacter(this.value);
  };

  parts(y: number): Part[] {
    const button = { id: this.#id, pressed: frame(true), onTap: () => (this.focused = true) };
    return [{ ...part(frame(this.focused), 0, y), button }, part(this.#content(), 0, y)];
  }

  #content(): Sprite {
    if (this.value) return label(shorten(this.value, TEXT.heading, FIELD.width - 60), TEXT.heading);
    if (this.focused) return CARET;
    return label(this.#game.text('namePlaceholder'), { ...TEXT.body, color: COLOR.softInk });
  }
}

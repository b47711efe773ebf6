import type { Touch } from '../../app.ts';
import type { Button, Element, Layer } from './layer.ts';
import type { Layout } from './layout.ts';

/** The one button that a finger is holding down. */
export class Press {
  #held?: { finger: number; buttonId: string; inside: boolean };

  /** Returns the button that this touch finishes tapping, if any. */
  follow(touch: Touch, elements: Element[], layout: Layout): Button | undefined {
    const under = elements.findLast((element) => {
      return element.button && layout.contains(element, touch);
    })?.button;

    if (touch.phase === 'down') {
      // A finger that comes down twice has lost its release.
      if (this.#held?.finger === touch.id) this.cancel();
      if (under) this.#held ??= { finger: touch.id, buttonId: under.id, inside: true };
      return undefined;
    }

    const held = this.#held;
    if (held?.finger !== touch.id) return undefined;
    held.inside = under?.id === held.buttonId;
    if (touch.phase === 'move') return undefined;
    this.cancel();
    return held.inside ? under : undefined;
  }

  cancel(): void {
    this.#held = undefined;
  }

  /** The layer with the held button pushed in. */
  show(layer: Layer): Layer {
    const held = this.#held;
    if (!held?.inside) return layer;
    const elements = layer.elements.map((element) => {
      const { button } = element;
      return button?.id === held.buttonId ? { ...element, sprite: button.pressed } : element;
    });
    return { ...layer, elements };
  }
}

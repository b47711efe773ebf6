import { DUSK } from '../art/backdrops.ts';
import { spirit } from '../art/spirits.ts';
import type { Game, Screen } from '../screen.ts';
import { type Part, group, part } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import { risingLanterns } from '../widgets/ambience.ts';
import { textButton } from '../widgets/button.ts';
import { panel } from '../widgets/panel.ts';
import { TextField } from '../widgets/text-field.ts';

export function nameEntry(game: Game): Screen {
  const name = new TextField(game, 'name');

  function confirm(): void {
    game.progress.name = name.value;
    game.log(`name set: ${name.value}`);
    game.go('lobby');
  }

  return {
    type: name.type,
    key: name.key,
    back() {
      name.focused = false;
    },
    layer() {
      const content: Part[] = [
        part(spirit('sprout', 0.8), -120, -100),
        part(spirit('spark', 1.15), 0, -118),
        part(spirit('mochi', 0.8), 120, -100),
        ...name.parts(30),
        textButton({
          id: 'confirm',
          text: game.text('confirm'),
          offset: { x: 0, y: 170 },
          disabled: name.value === '',
          onTap: confirm,
        }),
      ];
      const sheet = panel({ title: game.text('nameTitle'), height: 540, content });
      return { backdrop: DUSK, elements: [...risingLanterns(0), ...group(CENTRE, sheet)] };
    },
  };
}

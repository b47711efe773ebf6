import { EVENING } from '../art/backdrops.ts';
import type { Game, Screen } from '../screen.ts';
import { group } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import { textButton } from '../widgets/button.ts';
import { header, purse } from '../widgets/header.ts';
import { TextField } from '../widgets/text-field.ts';

/** The testers' console. Its one command is "gold N", which adds that much. */
export function gameConsole(game: Game): Screen {
  const command = new TextField(game, 'command');

  function run(): void {
    const [, amount = 0] = /^gold (\d{1,4})$/.exec(command.value) ?? [];
    game.progress.gold += Number(amount);
    game.log(`command: ${command.value}`);
    command.value = '';
  }

  const button = { id: 'run', offset: { x: 0, y: 140 }, onTap: run };
  return {
    type: command.type,
    key: command.key,
    back: () => game.go('lobby'),
    layer: () => ({
      backdrop: EVENING,
      elements: [
        ...header(game, 'consoleTitle'),
        ...purse(game),
        ...group(CENTRE, [...command.parts(0), textButton({ ...button, text: game.text('run') })]),
      ],
    }),
  };
}

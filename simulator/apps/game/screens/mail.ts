import { EVENING } from '../art/backdrops.ts';
import { coin, icon, stormCloud, tick } from '../art/icons.ts';
import { COLOR } from '../art/palette.ts';
import { inked, oval, place } from '../art/shapes.ts';
import { SPIRITS, type SpiritKind } from '../art/spirits.ts';
import type { Dialog, Game, Screen } from '../screen.ts';
import { type Element, group, part, sprite, square } from '../stage/layer.ts';
import { CENTRE } from '../stage/layout.ts';
import type { StringKey } from '../strings.ts';
import { textButton } from '../widgets/button.ts';
import { header, purse } from '../widgets/header.ts';
import { TEXT, label, labelFrom } from '../widgets/label.ts';
import { card, dialogLayer, framedIcon, panel, pill } from '../widgets/panel.ts';

interface Letter {
  portrait: SpiritKind;
  subject: StringKey;
  sender: StringKey;
  gold: number;
}

const LETTERS: Letter[] = [
  { portrait: 'mochi', subject: 'welcomeSubject', sender: 'welcomeSender', gold: 150 },
  { portrait: 'spark', subject: 'festivalSubject', sender: 'festivalSender', gold: 100 },
  { portrait: 'sprout', subject: 'thanksSubject', sender: 'thanksSender', gold: 50 },
];

const ROW = { width: 672, height: 190 };
const FIRST_ROW_Y = 320;
const ROW_PITCH = 212;

const CLAIMED_STAMP = sprite('claimed', square(76), (canvas) => {
  inked(canvas, oval(0, 0, 33), COLOR.jade);
  place(canvas, { scale: 0.5 }, tick);
});

const SCRIPT_EXCEPTION = [
  'NullReferenceException: Object reference not set to an instance of an object.',
  ...[
    'LanternIsle.Mail.RewardFlyout.Refresh (LanternIsle.Mail.Letter letter)',
    'LanternIsle.Mail.InboxView.ShowRewards (System.Int32 gold)',
    'LanternIsle.Mail.InboxView.Update ()',
  ].map((method) => `  at ${method} [0x00000] in <${'0'.repeat(32)}>:0 `),
].join('\n');
const FAULTY_FRAMES = 6;

/** A script that throws in its `Update` does so again on each frame. */
function throwInScript(game: Game, framesLeft: number): void {
  game.host.log('E', 'Unity', SCRIPT_EXCEPTION);
  if (framesLeft > 1) game.after(1, () => throwInScript(game, framesLeft - 1));
}

function claim(game: Game): void {
  if (game.host.takeBug('script-exception')) throwInScript(game, FAULTY_FRAMES);
  const gold = LETTERS.reduce((sum, letter) => sum + letter.gold, 0);
  game.progress.gold += gold;
  game.progress.mailClaimed = true;
  game.log(`mail claimed: ${gold} gold`);
}

function networkError(game: Game): Dialog {
  const retry = (): void => {
    game.closeDialog();
    claim(game);
  };
  return {
    layer() {
      const content = [
        part(icon(stormCloud, 'storm', 140), 0, -86),
        part(label(game.text('networkBody'), TEXT.body), 0, 24),
        textButton({
          id: 'retry',
          text: game.text('retry'),
          offset: { x: 0, y: 130 },
          onTap: retry,
        }),
      ];
      const title = game.text('networkTitle');
      return dialogLayer(panel({ title, height: 460, tone: 'red', content }));
    },
  };
}

function letterRow(game: Game, letter: Letter, index: number): Element[] {
  const reward = game.progress.mailClaimed
    ? [part(CLAIMED_STAMP, 262, -4)]
    : [
        part(icon(coin, 'coin', 60), 262, -32),
        part(label(String(letter.gold), TEXT.heading), 262, 32),
      ];
  return group({ x: CENTRE.x, y: FIRST_ROW_Y + index * ROW_PITCH }, [
    part(card(ROW)),
    part(framedIcon(SPIRITS[letter.portrait], letter.portrait, 132), -246, -4),
    labelFrom(-156, -34, game.text(letter.subject), TEXT.heading),
    labelFrom(-156, 28, game.text(letter.sender), TEXT.note),
    ...reward,
  ]);
}

function footer(game: Game): Element[] {
  const claimed = game.progress.mailClaimed;
  const button = textButton({
    id: 'claim',
    text: game.text('claimAll'),
    size: { width: 400, height: 116 },
    textSize: 46,
    disabled: claimed,
    onTap: () => (game.host.takeBug('network-error') ? game.open(networkError(game)) : claim(game)),
  });
  const notice = [
    part(pill(340, 84)),
    part(label(game.text('allClaimed'), { ...TEXT.light, size: 40 })),
  ];
  return [
    ...(claimed ? group({ x: CENTRE.x, y: 950 }, notice) : []),
    { ...button, at: { x: CENTRE.x, y: 1120 } },
  ];
}

export function mail(game: Game): Screen {
  return {
    back: () => game.go('lobby'),
    layer: () => ({
      backdrop: EVENING,
      elements: [
        ...header(game, 'mailTitle'),
        ...purse(game),
        ...LETTERS.flatMap((letter, index) => letterRow(game, letter, index)),
        ...footer(game),
      ],
    }),
  };
}

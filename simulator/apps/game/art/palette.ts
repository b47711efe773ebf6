export const COLOR = {
  night: '#1b1546',
  indigo: '#2f2468',
  violet: '#5a3d9a',
  lilac: '#b9a2f2',
  orchid: '#a5549f',
  rose: '#ee7f9c',
  blossom: '#ffb5cd',
  peach: '#ffbd8a',

  ink: '#38204f',
  softInk: '#6b4f7d',
  white: '#ffffff',
  cream: '#fff5e0',
  sand: '#f3dcb6',
  tan: '#d9ac7c',
  wood: '#8a4f43',

  flame: '#fff0a8',
  gold: '#ffcb47',
  amber: '#f59a2b',
  coral: '#f2604f',
  crimson: '#b7304d',

  mint: '#a5eec0',
  grass: '#62c591',
  jade: '#2f9a80',
  pine: '#1c6068',
  ice: '#c9f1ff',
  aqua: '#5fd3e8',
  blue: '#4580dc',

  grey: '#b9b4c4',
  ticked: '#73ce42',
  shadow: '#1b154640',
  shine: '#ffffff59',
} as const;

/** The colours of one bevelled surface, and of the text on it. */
export interface Tone {
  top: string;
  bottom: string;
  edge: string;
  text: string;
}

export const TONES = {
  gold: { top: '#ffdf6e', bottom: '#ffb238', edge: '#c26a22', text: '#4d2208' },
  teal: { top: '#1fa598', bottom: '#127c7e', edge: '#0c4f5c', text: COLOR.white },
  violet: { top: '#7d5cd0', bottom: '#583ba6', edge: '#34226f', text: COLOR.white },
  red: { top: '#ea5468', bottom: '#c22f55', edge: '#7e1c42', text: COLOR.white },
  paper: { top: COLOR.cream, bottom: '#fdebcb', edge: COLOR.tan, text: COLOR.ink },
  grey: { top: '#cbc8d1', bottom: '#bbb7c3', edge: '#8d8899', text: '#585363' },
} satisfies Record<string, Tone>;

export type ToneName = keyof typeof TONES;

/** A `#rrggbb` colour with an opacity. */
export function faded(color: string, opacity: number): string {
  const alpha = Math.round(opacity * 255);
  return color + alpha.toString(16).padStart(2, '0');
}

import type { Control } from '../../model/described-screen.ts';
import type { Step } from '../../model/screen-step.ts';

export const BACK = { action: 'back' } as const;
export const SCROLL = { action: 'scroll' } as const;

/** One thing to do on a screen. `key` is a control's, as that screen was first read. */
export type Move =
  typeof BACK | typeof SCROLL | { action: 'tap' | 'fill'; key: string; label: string };

const NAME = 'Tester';

/** How a game's field reads while it is empty. */
const PLACEHOLDER =
  /^(?:(?:tap|click|touch) ?(?:here)? ?to ?(?:type|enter|input)|type ?here|enter ?(?:your|an? |name|text))|^(?:[请請]|[点點][击擊按](?:此[处處])?)?[输輸]入/i;

export function idOf(move: Move): string {
  return 'key' in move ? `${move.action} ${move.key}` : move.action;
}

export function isField({ actions, label, label_source }: Control): boolean {
  return actions.includes('type') || (label_source === 'ocr' && PLACEHOLDER.test(label));
}

export function moveOn(key: string, control: Control): Move {
  return { action: isField(control) ? 'fill' : 'tap', key, label: control.label || control.role };
}

export function stepsOf(move: Move, control: Control | undefined): Step[] {
  if (!control) return [move.action === 'scroll' ? { ...SCROLL, direction: 'down' } : BACK];
  const tap: Step = { action: 'tap', target: { key: control.semantic_key } };
  return move.action === 'fill' ? [tap, { action: 'type', text: textFor(control) }] : [tap];
}

export function inWords(move: Move, control?: Control): string {
  switch (move.action) {
    case 'back':
      return 'Press Back';
    case 'scroll':
      return 'Scroll down';
    case 'tap':
      return `Tap "${move.label}"`;
    case 'fill':
      return `Type "${control ? textFor(control) : ''}" in "${move.label}"`;
  }
}

/** An entry that was made by exploring is nothing new, and trying it would only make another. */
export function isOwnWriting({ label, row = '' }: Control): boolean {
  return label.includes(NAME) || row.includes(NAME);
}

/** Nothing here is anybody's address or telephone number. */
function textFor({ label, id = '' }: Control): string {
  const asked = `${label} ${id.replaceAll('_', ' ')}`;
  if (/e-?mail|[邮郵]箱/i.test(asked)) return 'tester@example.com';
  return /\b(?:age|amount|count|quantity)\b|年[龄齡]|[数數]量/i.test(asked) ? '21' : NAME;
}

/** One thing to do, in device pixels. */
export type Move =
  | { kind: 'tap'; x: number; y: number }
  | { kind: 'drag'; x1: number; y1: number; x2: number; y2: number; duration_ms: number }
  | { kind: 'type'; text: string }
  | { kind: 'label'; label: string };

const DRAG_MS = 500;
const NUMBER = String.raw`[\s,，]*\b(\d+)\b`;
const TAP = String.raw`^(?:(?:click|tap)\s|点击)`;
const FORMS = {
  tap: new RegExp(`${TAP}${NUMBER.repeat(2)}$`, 'i'),
  drag: new RegExp(
    String.raw`^(?:(?:drag|swipe)\s|拖拽|滑动)${NUMBER.repeat(4)}(?:${NUMBER})?$`,
    'i',
  ),
  type: /^(?:(?:input|type)\s|输入|键入|填入)(.+)$/is,
  label: new RegExp(`${TAP}(.+)$`, 'is'),
  fill: /^在(.+?)[中里]?输入(.+)$/s,
};

/** What a phrase asks for, in English or Chinese. No model is involved, so it is empty for any other. */
export function parsePhrase(written: string): Move[] {
  const phrase = written.trim();
  const partsOf = (form: RegExp): (string | undefined)[] => form.exec(phrase)?.slice(1) ?? [];
  const numbersOf = (form: RegExp): (number | undefined)[] =>
    partsOf(form).map((part) => (part ? Number(part) : undefined));

  const [x, y] = numbersOf(FORMS.tap);
  if (x !== undefined && y !== undefined) return [{ kind: 'tap', x, y }];
  const [x1, y1 = 0, x2 = 0, y2 = 0, duration_ms = DRAG_MS] = numbersOf(FORMS.drag);
  if (x1 !== undefined) return [{ kind: 'drag', x1, y1, x2, y2, duration_ms }];

  const [field, filling] = partsOf(FORMS.fill);
  const [text = filling] = partsOf(FORMS.type);
  const [label = field] = partsOf(FORMS.label);
  return [
    ...(label ? [{ kind: 'label', label: unquoted(label) } as const] : []),
    ...(text ? [{ kind: 'type', text: unquoted(text) } as const] : []),
  ];
}

function unquoted(text: string): string {
  return text.trim().replace(/^["“](.+)["”]$/s, '$1');
}

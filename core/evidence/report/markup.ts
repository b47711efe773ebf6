/** HTML or XML that is safe as it stands. */
class Markup {
  constructor(readonly text: string) {}
}
export type { Markup };

type Part = Markup | string | number | false | null | undefined | Part[];

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** XML cannot hold these at all, not even as entities. */
const UNREPRESENTABLE = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** A template in which every value is text, unless it is itself markup. */
export function markup(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(literals.map((literal, index) => literal + render(parts[index])).join(''));
}

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(render).join('');
  if (part === false || part === null || part === undefined) return '';
  return String(part)
    .replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign)
    .replace(UNREPRESENTABLE, '\ufffd');
}

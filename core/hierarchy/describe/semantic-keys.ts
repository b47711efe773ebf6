import { type Draft, isActionable } from './draft.ts';

const LONGEST_PART = 40;

/** Lower-case letters and digits. OCR loses spaces, so its words are run together. */
export function slugOf(text: string, isRead = false): string {
  const words = text
    .slice(0, 4 * LONGEST_PART)
    .normalize('NFKC')
    .toLowerCase();
  const slug = (words.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? []).join(isRead ? '' : '_');
  if (slug.length <= LONGEST_PART) return slug;
  return Array.from(slug).slice(0, LONGEST_PART).join('').replace(/_$/, '');
}

export function maskNumbers(slug: string): string {
  return slug.replace(/\p{N}+(_\p{N}+)*/gu, '#');
}

/** Each control gets the steadiest of its names that no other has, after the title of its row. */
export function semanticKeys(drafts: Draft[]): string[] {
  const names = drafts.map(namesOf);
  // A heading must not take the name of the button under it.
  const rivals = [new Map<string, number>(), new Map<string, number>()] as const;
  const rivalsOf = (draft: Draft): Map<string, number> => rivals[isControl(draft) ? 0 : 1];
  drafts.forEach((draft, at) => {
    const counts = rivalsOf(draft);
    for (const name of new Set(names[at])) counts.set(name, (counts.get(name) ?? 0) + 1);
  });

  const uses = new Map<string, number>();
  return drafts.map((draft, at) => {
    const own = names[at] ?? [];
    const name = own.find((each) => rivalsOf(draft).get(each) === 1) ?? own.at(-1) ?? '';
    const key = !isControl(draft) && rivals[0].has(name) ? `${name}~text` : name;
    const use = (uses.get(key) ?? 0) + 1;
    uses.set(key, use);
    return use === 1 ? key : `${key}~${use}`;
  });
}

function isControl(draft: Draft): boolean {
  return isActionable(draft) && draft.role !== 'text';
}

/** Steadiest first: a resource name outlasts the words, and the words outlast the numbers in them. */
function namesOf({ id, label, label_source, role, region, row, isListed, twin }: Draft): string[] {
  const isRead = label_source === 'ocr';
  const words = slugOf(label, isRead) || id || role;
  const mark = twin === undefined ? '' : `~${slugOf(twin)}`;
  // Entries share a resource name, and may differ only by a number, however few of them show now.
  if (isListed && row === undefined && role !== 'field' && role !== 'list') return [words + mark];
  const names = [...(id ? [id] : []), maskNumbers(words).replace(/^#$/, 'number'), words];
  if (row !== undefined) return names.map((name) => `${slugOf(row, isRead)}${mark}/${name}`);
  // "Home" can be both a filter and a tab.
  return region === 'content' || region === 'dialog' ? names : [...names, `${region}/${words}`];
}

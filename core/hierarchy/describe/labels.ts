import type { Control } from '../../model/described-screen.ts';
import { isField } from '../controls.ts';
import { isWordy } from './draft.ts';
import type { View } from './views.ts';

export type Label = Pick<Control, 'label' | 'label_source'>;

const NO_LABEL: Label = { label: '', label_source: 'none' };
/** Obfuscators give names of up to three characters, of which few are words. */
const SHORT_WORDS = /^(ok|no|go|up|add|buy|fab|map|mic|new|pay|run|yes)$/;

export function tidy(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** @param worded The views whose words belong to it. */
export function labelOf(view: View, worded: View[]): Label {
  const { node } = view;
  if (isField(node) || node.password) {
    // Where there is no hint to compare it with, an empty field's text is its hint.
    const text = node.password ? '' : node.text;
    return (
      stated(node.hint, 'hint') ??
      stated(node.description, 'description') ??
      stated(text, 'text') ??
      resourceName(view) ??
      NO_LABEL
    );
  }
  const [first] = worded;
  return (
    ownWords(view) ??
    titleAmong(worded) ??
    resourceName(view) ??
    (first && ownWords(first)) ??
    NO_LABEL
  );
}

/** The words that a person would call a group by. */
export function titleAmong(worded: View[]): Label | undefined {
  const written = worded.filter(({ node }) => isWordy(node.text) && !node.password);
  const described = worded.filter(({ node }) => isWordy(node.description));
  const descriptions = new Set(described.map(({ node }) => node.description));
  // A picture is described by its card's title, which badges may come before.
  const title =
    written.find(({ id }) => /title|name/i.test(id) && !/sub/i.test(id)) ??
    written.find(({ node }) => descriptions.has(node.text)) ??
    written[0];
  if (title) return stated(title.node.text, 'text');
  return stated(described[0]?.node.description ?? '', 'description');
}

export function ownWords({ node }: View): Label | undefined {
  const text = node.password ? '' : node.text;
  // An icon font's glyph is text that nobody can read.
  const isLegible = /[^\p{Co}\s]/u.test(text);
  return stated(isLegible ? text : '', 'text') ?? stated(node.description, 'description');
}

function stated(text: string, label_source: Label['label_source']): Label | undefined {
  const label = tidy(text);
  return label ? { label, label_source } : undefined;
}

function resourceName({ id }: View): Label | undefined {
  const words = id
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_.-]+/g, ' ')
    .toLowerCase();
  const means = (/[a-z]{3}/.test(words) && words.length > 3) || SHORT_WORDS.test(words);
  return means && !id.includes('obfuscated') ? stated(words, 'resource_name') : undefined;
}

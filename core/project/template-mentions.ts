import { visit } from 'jsonc-parser';
import type { JsonPath } from '../model/problem.ts';

/** A place in a task or fragment that names a template. */
export interface Mention {
  written: string;
  node: string | null;
  path: JsonPath;
}

export interface Mentions {
  templates: Mention[];
  includes: string[];
}

/** Reads as much as it can of a text with errors too: a broken task still needs its templates. */
export function mentionsIn(text: string): Mentions {
  const mentions: Mentions = { templates: [], includes: [] };
  let key = '';
  visit(text, {
    onObjectProperty: (property) => void (key = property),
    onLiteralValue(written: unknown, _offset, _length, _line, _column, pathHere) {
      if (typeof written !== 'string' || (key !== 'template' && key !== 'includes')) return;
      const path = pathHere();
      const [section, name] = path;
      if (section === 'includes') mentions.includes.push(written);
      if (path.at(-1) !== 'template' || !isInRecognition(path)) return;
      mentions.templates.push({ written, path, node: section === 'nodes' ? String(name) : null });
    },
  });
  return mentions;
}

function isInRecognition([section, , field]: JsonPath): boolean {
  if (section === 'nodes') return field === 'recognition';
  if (section === 'popups') return field === 'recognition' || field === 'confirm';
  return section === 'watchdogs';
}

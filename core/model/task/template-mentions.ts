import { visit } from 'jsonc-parser';
import { assign, editJson } from '../edit/json-edit.ts';
import type { JsonPath } from '../problem.ts';
import { loneParameterIn } from './placeholders.ts';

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
  const templates: Mention[] = [];
  const includes: string[] = [];
  const params = new Map<string | undefined, Omit<Mention, 'node'>>();
  visit(text, {
    onLiteralValue(written: unknown, _offset, _length, _line, _column, pathHere) {
      if (typeof written !== 'string') return;
      const path = pathHere();
      const [section, name] = path;
      if (section === 'includes') includes.push(written);
      if (section === 'params') params.set(String(name), { written, path });
      if (path.at(-1) !== 'template' || !isInRecognition(path)) return;
      templates.push({ written, path, node: section === 'nodes' ? String(name) : null });
    },
  });

  // Where a parameter stands for the template, it is the parameter's default that names it.
  const throughParams = (mention: Mention): Mention => ({
    ...mention,
    ...params.get(loneParameterIn(mention.written)),
  });
  return { templates: templates.map(throughParams), includes };
}

/** Writes `name` wherever the text means the template. Text that does not parse is left alone. */
export function renameMentions(
  text: string,
  meansIt: (written: string) => boolean,
  name: string,
): string {
  const { templates } = mentionsIn(text);
  const spellings = [...new Set(templates.map(({ written }) => written))].filter(meansIt);
  if (spellings.length === 0) return text;
  return editJson(text, (root) => {
    for (const { written, path } of templates) {
      if (spellings.includes(written)) assign(root, path, name);
    }
  });
}

function isInRecognition([section, , field]: JsonPath): boolean {
  if (section === 'nodes') return field === 'recognition' || field === 'action';
  if (section === 'popups') return field === 'recognition' || field === 'confirm';
  return section === 'watchdogs' || section === 'landing';
}

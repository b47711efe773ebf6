import { DomUtils, parseDocument } from 'htmlparser2';
import type { AppFiles } from '../app.ts';
import type { Progress } from './screen.ts';

const PATH = 'shared_prefs/progress.xml';

/** Keeps the game's progress as Android's SharedPreferences would. */
export class SaveFile {
  #stored: string | undefined;

  constructor(private readonly files: AppFiles) {}

  /** A value that is missing, or of another type, stays as in `fresh`. */
  load(fresh: Progress): Progress {
    const document = parseDocument(this.files.read(PATH) ?? '', { xmlMode: true });
    const read = (type: string, key: keyof Progress): string | undefined => {
      const elements = DomUtils.getElementsByTagName(type, document);
      const element = elements.find(({ attribs }) => attribs.name === key);
      return element && (element.attribs.value ?? DomUtils.textContent(element));
    };
    const flag = (key: 'giftOffered' | 'mailClaimed' | 'music' | 'sound'): boolean =>
      (read('boolean', key) ?? String(fresh[key])) === 'true';
    return {
      language: (read('string', 'language') ?? fresh.language) === 'zh' ? 'zh' : 'en',
      name: read('string', 'name') ?? fresh.name,
      gold: Number(read('int', 'gold') ?? fresh.gold),
      giftOffered: flag('giftOffered'),
      mailClaimed: flag('mailClaimed'),
      music: flag('music'),
      sound: flag('sound'),
    };
  }

  /** Writes only what differs from its own last write, whatever the file holds by now. */
  store(progress: Progress): void {
    const elements = Object.entries(progress).map(([key, value]) => `    ${element(key, value)}\n`);
    const xml = `<?xml version='1.0' encoding='utf-8' standalone='yes' ?>\n<map>\n${elements.join('')}</map>\n`;
    if (xml !== this.#stored) this.files.write(PATH, xml);
    this.#stored = xml;
  }
}

function element(key: string, value: unknown): string {
  if (typeof value !== 'string') {
    const type = typeof value === 'boolean' ? 'boolean' : 'int';
    return `<${type} name="${key}" value="${String(value)}" />`;
  }
  const text = value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return `<string name="${key}">${text}</string>`;
}

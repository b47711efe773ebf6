import { readdirSync } from 'node:fs';
import { extname, parse, resolve } from 'node:path';
import { PlayproofError } from '../base/errors.ts';
import { isFile, isFolder, statOf } from '../base/files.ts';
import { didYouMean, type Suggester } from '../model/suggest.ts';
import { readImage } from '../vision/image-file.ts';
import { flawOf, type TemplateImage } from '../vision/template/template-image.ts';

export const IMAGE_EXTENSIONS = ['.png', '.jpg', '.jpeg', '.webp', '.bmp'];

/** The template images of a project. A file that has changed is read again. */
export class TemplateStore {
  readonly #loaded = new Map<string, { key: string; image: Promise<TemplateImage> }>();

  constructor(
    private readonly folder: string,
    private readonly projectRoot: string,
    private readonly admit?: (written: string, path: string) => void,
  ) {}

  readonly lookup = async (name: string, suggest?: Suggester): Promise<TemplateImage> => {
    const path = this.find(name, suggest);
    const stats = statOf(path);
    const key = `${path}|${stats?.mtimeMs}|${stats?.size}`;
    const known = this.#loaded.get(path);
    if (known?.key === key) return known.image;

    const image = loadTemplate(path, key);
    this.#loaded.set(path, { key, image });
    return image;
  };

  /** The file that a task means by `written`, if there is one. */
  locate(written: string): string | undefined {
    // Tasks travel between systems, and Windows users write backslashes.
    const name = written.replaceAll('\\', '/');
    const folders = name.includes('/') ? [this.folder, this.projectRoot] : [this.folder];
    const endings = IMAGE_EXTENSIONS.includes(extname(name).toLowerCase())
      ? ['']
      : IMAGE_EXTENSIONS;
    const candidates = folders.flatMap((folder) =>
      endings.map((end) => resolve(folder, name + end)),
    );
    const file = candidates.find(isFile);
    this.admit?.(written, file ?? resolve(this.folder, name));
    return file;
  }

  find(written: string, suggest: Suggester = didYouMean): string {
    const path = this.locate(written);
    if (path) return path;

    const remedy =
      suggest(written, stemsIn(this.folder)) || ' Put the image there, or correct the name.';
    const message = `There is no template "${written}" in ${this.folder}.${remedy}`;
    throw new PlayproofError('invalid-file', message);
  }
}

/** The folder is read only if a name is asked for. */
function* stemsIn(folder: string): Generator<string> {
  if (isFolder(folder)) yield* readdirSync(folder).map((file) => parse(file).name);
}

async function loadTemplate(path: string, key: string): Promise<TemplateImage> {
  const picture = await readImage(path);
  const flaw = flawOf(picture);
  if (flaw) throw new PlayproofError('invalid-file', `The template ${path} ${flaw}`);
  return { name: parse(path).name, key, picture };
}

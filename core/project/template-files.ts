import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { hasCode, PlayproofError } from '../base/errors.ts';
import { writeAtomically } from '../base/files.ts';
import { decodeImage, encodeRgbaPng, readImage, readImageBytes } from '../vision/image-file.ts';
import { flawOf } from '../vision/template/template-image.ts';
import { isInside } from '../base/confine.ts';
import { checkName, folded, freeName, portablePath } from './file-names.ts';
import { FileCache, filesUnder, type ListedFile } from './folder-listing.ts';
import { IMAGE_EXTENSIONS, type TemplateStore } from './template-store.ts';

export interface TemplateFile extends ListedFile {
  /** What a task writes to mean this file. */
  name: string;
}

export interface TemplateDetails {
  /** 0 where the file is no image. */
  width: number;
  height: number;
  flaw: string | null;
}

/** The images in the templates folder. Callers make changes through a `WriteQueue`. */
export class TemplateFiles {
  readonly details = new FileCache(readDetails);

  constructor(
    private readonly store: TemplateStore,
    readonly folder: string,
  ) {}

  async list(): Promise<TemplateFile[]> {
    const files = (await filesUnder(this.folder)).filter(({ path }) => isImageName(path));
    return files.map((file) => {
      const fullName = portablePath(this.folder, file.path);
      const stem = withoutExtension(fullName);
      // Of "a.png" and "a.jpg", only the first answers to "a".
      const isStemEnough = fullName.endsWith('.png') || this.store.locate(stem) === file.path;
      return { ...file, name: isStemEnough && !isImageName(stem) ? stem : fullName };
    });
  }

  async names(): Promise<string[]> {
    return (await this.list()).map(({ name }) => withoutExtension(name));
  }

  /** The file of a template, given as a task would write it. */
  find(name: string): string {
    const path = this.store.find(name);
    if (isInside(this.folder, path)) return path;
    const message = `"${name}" is outside ${this.folder}. Move the image there.`;
    throw new PlayproofError('bad-argument', message);
  }

  async readPng(path: string): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = await readImageBytes(path);
    const isPng = bytes.toString('latin1', 1, 4) === 'PNG';
    return new Uint8Array(isPng ? bytes : await encodeRgbaPng(await decodeImage(bytes, path)));
  }

  /** Returns the name that the template got. */
  async save(name: string, image: Uint8Array, overwrite: boolean): Promise<string> {
    const replaced = overwrite && this.store.locate(name) ? this.find(name) : undefined;
    if (!replaced) checkName('template', name);

    const picture = await decodeImage(Buffer.from(image), `The image for "${name}"`);
    const flaw = flawOf(picture);
    if (flaw) throw new PlayproofError('bad-argument', `The template "${name}" ${flaw}`);
    const png = await encodeRgbaPng(picture);

    if (replaced) {
      // A JPEG keeps its file name, which tasks may spell out. Images are read by their content.
      await writeAtomically(replaced, png);
      return name;
    }
    const stem = withoutExtension(name);
    const chosen = overwrite ? stem : freeName(stem, await this.names());
    await writeAtomically(join(this.folder, `${chosen}.png`), png);
    return chosen;
  }

  /**
   * Adds PNGs and replaces none: a name that another picture has gets a number. Returns the name that
   * each got, by the name that it wanted.
   */
  async addAll(pngs: ReadonlyMap<string, Buffer>): Promise<Map<string, string>> {
    const listed = await this.list();
    const taken = new Map(listed.map((file) => [folded(withoutExtension(file.name)), file.path]));
    const names = new Map<string, string>();
    for (const [wanted, png] of pngs) {
      for (let number = 1; !names.has(wanted); number++) {
        const name = number === 1 ? wanted : `${wanted}-${number}`;
        const path = join(this.folder, `${name}.png`);
        const holder = taken.get(folded(name));
        if (holder === undefined) await writeAtomically(path, png);
        else if (holder !== path || !(await holds(path, png))) continue;
        taken.set(folded(name), path);
        names.set(wanted, name);
      }
    }
    return names;
  }
}

async function holds(path: string, bytes: Buffer): Promise<boolean> {
  const stored = await readFile(path).catch(() => undefined);
  return stored?.equals(bytes) ?? false;
}

export function isImageName(name: string): boolean {
  return IMAGE_EXTENSIONS.includes(extname(name).toLowerCase());
}

export function withoutExtension(name: string): string {
  return isImageName(name) ? name.slice(0, -extname(name).length) : name;
}

async function readDetails(path: string): Promise<TemplateDetails> {
  try {
    const picture = await readImage(path);
    const flaw = flawOf(picture);
    const { width, height } = picture;
    return { width, height, flaw: flaw ? `The template ${flaw}` : null };
  } catch (error) {
    if (!hasCode(error, 'invalid-file')) throw error;
    return { width: 0, height: 0, flaw: error.message };
  }
}

import { basename, dirname, join } from 'node:path';
import { PlayproofError } from '../base/errors.ts';
import { writeAtomically } from '../base/files.ts';
import { readImage } from '../vision/image-file.ts';
import type { SceneExample } from '../vision/scene/library.ts';
import { checkName, freeName } from './file-names.ts';
import { FileCache, filesUnder, namesIn } from './folder-listing.ts';
import { isImageName, withoutExtension } from './template-files.ts';

export interface ExampleFile extends SceneExample {
  path: string;
}

/** Labels that Playproof gives by itself. */
const RESERVED = ['unknown', 'blank', 'other_app'];
/** A look compares the screen with each of them. */
const MOST_EXAMPLES = 20;

/** The screenshots that teach a project's scenes: `<label>/<any name>.png`. */
export class SceneExamples {
  /** An example stays the same object while its file is unchanged, so its sketch can be kept. */
  readonly #known = new FileCache(async (path) => ({
    path,
    label: basename(dirname(path)),
    key: `${path}|${performance.now()}`,
    read: () => readImage(path),
  }));

  constructor(readonly folder: string) {}

  async list(): Promise<ExampleFile[]> {
    const byLabel = (await namesIn(this.folder)).map(async (label) => {
      const files = await filesUnder(join(this.folder, label), 0);
      return files.filter(({ path }) => isImageName(path)).slice(0, MOST_EXAMPLES);
    });
    return Promise.all((await Promise.all(byLabel)).flat().map((file) => this.#known.get(file)));
  }

  /** Returns the new file's path. */
  async add(label: string, png: Buffer): Promise<string> {
    checkName('scene', label);
    const taken = (await namesIn(join(this.folder, label))).filter(isImageName);
    if (RESERVED.includes(label)) {
      throw new PlayproofError('bad-argument', `"${label}" is built in. Choose another name.`);
    }
    if (taken.length >= MOST_EXAMPLES) {
      const message = `The scene "${label}" has ${MOST_EXAMPLES} examples already. Remove one first.`;
      throw new PlayproofError('bad-argument', message);
    }
    const path = join(
      this.folder,
      label,
      `${freeName('example', taken.map(withoutExtension))}.png`,
    );
    await writeAtomically(path, png);
    return path;
  }
}

import { join, resolve } from 'node:path';
import { hasCode } from '../../base/errors.ts';
import { entryOf } from '../../base/maps.ts';
import { encodeRgbaPng, readImage } from '../../vision/image-file.ts';
import { portablePath } from '../file-names.ts';
import { filesUnder } from '../folder-listing.ts';
import { isImageName, withoutExtension } from '../template-files.ts';

/** A bundle's images, of which those that are used become templates under one subfolder. */
export class Images {
  readonly #used = new Map<string, { file: string; greenMask: boolean }>();
  /** The images that the path of a file or a folder stands for, by that path in lower case. */
  readonly #pathsAt = new Map<string, string[]>();

  /** @param paths From `folder`, with forward slashes. */
  private constructor(
    private readonly folder: string,
    paths: string[],
    private readonly subfolder: string,
  ) {
    for (const path of paths) {
      const parts = path.toLowerCase().split('/');
      for (let length = 1; length <= parts.length; length++) {
        entryOf(this.#pathsAt, parts.slice(0, length).join('/'), () => []).push(path);
      }
    }
  }

  static async open(folder: string, subfolder: string): Promise<Images> {
    const paths = (await filesUnder(folder)).map(({ path }) => portablePath(folder, path));
    return new Images(folder, paths.filter(isImageName), subfolder);
  }

  /** Only listed files are taken, so no path leads elsewhere. One that is missing keeps its name. */
  readonly templatesFor = (written: string, greenMask: boolean): string[] => {
    const wanted = portablePath(this.folder, resolve(this.folder, written.replaceAll('\\', '/')));
    const nameOf = (path: string): string =>
      `${this.subfolder}/${withoutExtension(path).replaceAll('../', '')}${greenMask ? '-masked' : ''}`;
    const found = this.#pathsAt.get(wanted.toLowerCase()) ?? [];
    for (const path of found)
      this.#used.set(nameOf(path), { file: join(this.folder, path), greenMask });
    return (found.length > 0 ? found : [wanted]).map(nameOf);
  };

  /** Those in use, as PNGs by name. One that cannot be read is left for the task's check to name. */
  async encodeUsed(): Promise<Map<string, Buffer>> {
    const pngs = new Map<string, Buffer>();
    for (const [name, { file, greenMask }] of this.#used) {
      try {
        const picture = await readImage(file);
        const { data } = picture;
        // MaaFramework ignores alpha, and may leave out pure green instead.
        for (let at = 0; at < data.length; at += 4) {
          const isGreen = data[at] === 0 && data[at + 1] === 255 && data[at + 2] === 0;
          data[at + 3] = greenMask && isGreen ? 0 : 255;
        }
        pngs.set(name, await encodeRgbaPng(picture));
      } catch (error) {
        if (!hasCode(error, 'invalid-file')) throw error;
      }
    }
    return pngs;
  }
}

import { createHash } from 'node:crypto';
import { LIMITS } from '../../base/limits.ts';
import { entryOf } from '../../base/maps.ts';
import type { Size } from '../../model/geometry.ts';
import { readImageBytes } from '../../vision/image-file.ts';
import { locateRunFile } from './file-paths.ts';
import { type Markup, markup } from './markup.ts';

// The longer side of each kind of picture, in pixels.
const FRAME_SIDE = 1024;
const THUMBNAIL_SIDE = 360;
const STAND_IN_SIDE = 160;

const JPEG_QUALITY = 72;
/** A thumbnail of this size goes in as it is. */
const SMALL_BYTES = 24_000;
const AT_ONCE = 4;

/** sharp would also draw an SVG, which can refer to other files. */
const PNG_OR_JPEG = /^(89504e47|ffd8ff)/;

export interface Picture {
  /** Of the file, not of the copy that is embedded. */
  size: Size;
  dataUrl: string;
  /** The class that gives an element this picture from the style sheet. */
  className: string;
}

export interface Wanted {
  frames: string[];
  thumbnails: string[];
  /** Files that are only linked to. */
  links: string[];
}

/** The files of a run that its page shows or links to. What cannot be read is simply absent. */
export class Assets {
  readonly #present = new Set<string>();
  readonly #frames = new Map<string, Picture & { standIn?: string }>();
  readonly #thumbnails = new Map<string, Picture>();
  readonly #byContent = new Map<string, Promise<Picture>>();
  readonly #inStyleSheet = new Set<Picture>();

  private constructor(private readonly folder: string) {}

  static async load(folder: string, { frames, thumbnails, links }: Wanted): Promise<Assets> {
    const assets = new Assets(folder);
    await assets.#loadFrames(frames);
    await eachOnce(thumbnails, async (path) => {
      const picture = await assets.#read(path, THUMBNAIL_SIDE);
      if (picture) assets.#thumbnails.set(path, picture);
    });
    await eachOnce(links, async (path) => {
      if (await locateRunFile(folder, path)) assets.#present.add(path);
    });
    return assets;
  }

  has(path: string): boolean {
    return this.#present.has(path);
  }

  /** The attributes of a frame's `<img>`. */
  frame(path = ''): { size: Size; src: string; className: string } | undefined {
    const frame = this.#frames.get(path);
    if (!frame) return undefined;
    const { size, dataUrl, standIn, className } = frame;
    return { size, src: standIn ?? dataUrl, className: standIn ? className : '' };
  }

  thumbnail(path = ''): Picture | undefined {
    const picture = this.#thumbnails.get(path);
    if (picture) this.#inStyleSheet.add(picture);
    return picture;
  }

  /** Holds each shared picture once. Ask for it after the rest of the page is made. */
  styleSheet(): Markup[] {
    return [...this.#inStyleSheet].map(
      ({ className, dataUrl }) => markup`.${className} { content: url(${dataUrl}); }\n`,
    );
  }

  /** Two `<img>` cannot share a `src`, so those of one frame get a small stand-in, and its class. */
  async #loadFrames(paths: string[]): Promise<void> {
    const pictures = new Map<string, Picture | undefined>();
    await eachOnce(paths, async (path) => {
      pictures.set(path, await this.#read(path, FRAME_SIDE));
    });
    for (const [path, picture] of pictures) {
      if (!picture) continue;
      const isShared = paths.filter((each) => pictures.get(each) === picture).length > 1;
      const standIn = isShared ? await this.#read(path, STAND_IN_SIDE) : undefined;
      if (standIn) this.#inStyleSheet.add(picture);
      this.#frames.set(path, { ...picture, standIn: standIn?.dataUrl });
    }
  }

  async #read(path: string, side: number): Promise<Picture | undefined> {
    const file = await locateRunFile(this.folder, path);
    if (!file) return undefined;
    try {
      const bytes = await readImageBytes(file);
      if (!PNG_OR_JPEG.test(bytes.toString('hex', 0, 4))) return undefined;
      const name = `p${side}-${createHash('sha256').update(bytes).digest('hex').slice(0, 12)}`;
      return await entryOf(this.#byContent, name, () => shrink(bytes, side, name));
    } catch {
      return undefined;
    }
  }
}

async function shrink(bytes: Buffer, side: number, className: string): Promise<Picture> {
  const { default: sharp } = await import('sharp');
  const image = sharp(bytes, { limitInputPixels: LIMITS.imageMegapixels * 1e6 });
  const { width, height, format } = await image.metadata();
  const isReady =
    format === 'jpeg' && Math.max(width, height) <= side && bytes.length <= SMALL_BYTES;
  const jpeg = isReady
    ? bytes
    : await image
        .resize(side, side, { fit: 'inside', withoutEnlargement: true })
        .jpeg({ quality: JPEG_QUALITY })
        .toBuffer();
  const dataUrl = `data:image/jpeg;base64,${jpeg.toString('base64')}`;
  return { size: { width, height }, dataUrl, className };
}

async function eachOnce(paths: string[], work: (path: string) => Promise<void>): Promise<void> {
  const queue = new Set(paths).values();
  const workers = Array.from({ length: AT_ONCE }, async () => {
    for (const path of queue) await work(path);
  });
  await Promise.all(workers);
}

import { join, parse } from 'node:path';
import { PlayproofError } from '../base/errors.ts';
import { isFolder } from '../base/files.ts';
import { namesIn } from '../project/folder-listing.ts';

export const IMAGE_EXTENSION = /\.(png|jpe?g|webp|bmp)$/i;

export interface FrameFile {
  /** The file's name without its extension, which its label file shares. */
  name: string;
  image: string;
}

export function requireFolder(folder: string): void {
  if (isFolder(folder)) return;
  throw new PlayproofError('bad-argument', `There is no folder ${folder}. Check the path.`);
}

/** The images directly in a folder, by name. */
export async function framesIn(folder: string): Promise<FrameFile[]> {
  requireFolder(folder);
  const frames = new Map<string, FrameFile>();
  for (const file of await namesIn(folder)) {
    if (!IMAGE_EXTENSION.test(file)) continue;
    const frame = { name: parse(file).name, image: join(folder, file) };
    const twin = frames.get(frame.name);
    if (twin) {
      const message = `${twin.image} and ${frame.image} would share one label file. Rename one.`;
      throw new PlayproofError('invalid-file', message);
    }
    frames.set(frame.name, frame);
  }
  return [...frames.values()];
}

export async function requireFramesIn(folder: string): Promise<FrameFile[]> {
  const frames = await framesIn(folder);
  if (frames.length > 0) return frames;
  throw new PlayproofError('bad-argument', `${folder} holds no PNG, JPEG, WebP or BMP image.`);
}

export function labelFileOf(folder: string, name: string): string {
  return join(folder, `${name}.txt`);
}

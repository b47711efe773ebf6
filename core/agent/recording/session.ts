import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { PlayproofError } from '../../base/errors.ts';
import { isFile, isFolder } from '../../base/files.ts';
import { manifestSchema, type RecordedTouch } from '../../model/recording.ts';
import { isInside } from '../../base/confine.ts';
import { readJsonFile } from '../../project/json-file.ts';
import { type Frame, stillFrame } from '../../vision/frame.ts';
import { readImage } from '../../vision/image-file.ts';

export const MANIFEST = 'gestures.json';

/** A recording on disk, with at least one touch. Its folder may have been moved since. */
export class Session {
  private constructor(
    readonly folder: string,
    readonly touches: RecordedTouch[],
  ) {}

  /** `path` is its folder or its manifest. */
  static async open(path: string): Promise<Session> {
    const file = isFile(path) ? resolve(path) : resolve(path, MANIFEST);
    const { gestures } = await readJsonFile(file, manifestSchema);
    if (gestures.length > 0) return new Session(dirname(file), gestures);
    const message = `${file} holds no touches. Record again, and touch the phone itself.`;
    throw new PlayproofError('invalid-file', message);
  }

  static async newestIn(recordingsFolder: string): Promise<Session> {
    const newest = (isFolder(recordingsFolder) ? readdirSync(recordingsFolder) : [])
      .sort()
      .map((name) => join(recordingsFolder, name, MANIFEST))
      .findLast(isFile);
    if (newest) return Session.open(newest);
    const message = `There is no recording in ${recordingsFolder}. Make one first.`;
    throw new PlayproofError('bad-argument', message);
  }

  async frame(name: string): Promise<Frame> {
    const path = resolve(this.folder, name);
    if (isInside(this.folder, path)) return stillFrame(await readImage(path));
    const message = `${join(this.folder, MANIFEST)} names an image outside its folder: ${name}.`;
    throw new PlayproofError('invalid-file', `${message} Give only the file's name.`);
  }
}

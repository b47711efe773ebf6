import type { PictureGroup } from '../../device/scrcpy/recent-video.ts';
import type { VideoUpdate } from './mirror-update.ts';

/** One viewer's place in the stream. A viewer that falls behind skips to the newest key frame. */
export class VideoCursor {
  #group: PictureGroup | undefined;
  #sent = 0;

  isBehind(group: PictureGroup): boolean {
    return group !== this.#group || this.#sent < group.pictures.length;
  }

  /** Everything of `group` that the viewer lacks. */
  advance(group: PictureGroup): Pick<VideoUpdate, 'config' | 'pictures'> {
    const isNew = group !== this.#group;
    const pictures = group.pictures.slice(isNew ? 0 : this.#sent);
    this.#group = group;
    this.#sent = group.pictures.length;
    return { config: isNew ? group.config : null, pictures };
  }
}

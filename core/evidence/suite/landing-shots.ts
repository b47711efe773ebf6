import { join } from 'node:path';
import type { Notice } from '../../model/run-event.ts';
import type { Attempt } from '../../model/suite/suite-result.ts';
import type { Frame } from '../../vision/frame.ts';
import { encodePng, shrunkForViewing } from '../../vision/image-file.ts';
import { numbered, RunFiles } from '../recorder/run-files.ts';
import { safeName } from '../run-folder.ts';

/** Keeps what showed instead of a landing in the suite's folder, as the run's own report is written by then. */
export class LandingShots {
  readonly #files: RunFiles;

  constructor(
    private readonly suiteFolder: string,
    tell: (notice: Notice) => void,
  ) {
    this.#files = new RunFiles(suiteFolder, tell);
  }

  /** Returns its path, or null where it could not be written. */
  async save(
    { index, attempt, only_on }: Pick<Attempt, 'index' | 'attempt' | 'only_on'>,
    frame: Frame,
  ): Promise<string | null> {
    const device = only_on === undefined ? '' : `_${safeName(only_on)}`;
    const name = `landing_${numbered(index)}_${attempt}${device}.png`;
    const png = encodePng({ ...frame, size: shrunkForViewing(frame.size) });
    return (await this.#files.write(name, png)) ? join(this.suiteFolder, name) : null;
  }
}

import type { SceneProbe } from '../../model/plugin-api.ts';
import type { RgbaPicture } from '../picture.ts';

export interface SceneExample {
  label: string;
  /** Changes whenever the file does. */
  key: string;
  read(): Promise<RgbaPicture>;
}

/** All that a project knows about its scenes. */
export interface SceneLibrary {
  probes: SceneProbe[];
  examples: SceneExample[];
  /** Why some plug-ins are not among the probes. */
  faults: string[];
  settings: Record<string, unknown> & {
    game_packages: string[];
    blank_stddev: number;
    min_confidence: number;
  };
}

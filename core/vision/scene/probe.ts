import type { Box } from '../../model/geometry.ts';
import type { RgbaPicture } from '../picture.ts';

// `ProbeFrame`, `ProbeAnswer` and `SceneProbe` are public: plug-ins are written against them.

/** Two corners, as fractions of the screen. */
export type RelativeBox = [x1: number, y1: number, x2: number, y2: number];

export interface ProbeFrame {
  /** In device pixels. */
  width: number;
  height: number;
  /** The `scene` section of the project's config. */
  settings: Record<string, unknown>;
  /** Rows of red, green and blue bytes. */
  pixels(roi?: RelativeBox): Promise<{ width: number; height: number; data: Uint8ClampedArray }>;
  meanColor(roi?: RelativeBox): Promise<[red: number, green: number, blue: number]>;
  /** Lines in reading order, with boxes in device pixels. */
  ocr(roi?: RelativeBox): Promise<{ text: string; confidence: number; bbox: Box }[]>;
}

export interface ProbeAnswer {
  /** The probe's own by default. */
  label?: string;
  /** From 0 to 1. 1 by default. */
  confidence?: number;
  evidence?: Record<string, unknown>;
}

export interface SceneProbe {
  label: string;
  description?: string;
  /** Lower goes first. 100 by default. */
  order?: number;
  /** Answers with nothing where the screen is not its scene. */
  probe(
    frame: ProbeFrame,
  ): ProbeAnswer | null | undefined | Promise<ProbeAnswer | null | undefined>;
}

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

import { hasCode } from '../../../base/errors.ts';
import { type Box, UNSCALED } from '../../../model/geometry.ts';
import type { Frame } from '../../../vision/frame.ts';
import { Vision } from '../../../vision/recognizer.ts';
import type { Search, VisionAssets } from '../../../vision/search.ts';
import { findTemplate } from '../../../vision/template/sight-template.ts';
import type { VisionWorkers } from '../../../vision/workers.ts';
import { detectAll } from '../../../vision/yolo/sight-yolo.ts';

export interface Sign {
  text: string;
  bbox: Box;
}

/** All that the recognisers find in a frame. */
export interface Spotted {
  lines: Sign[];
  templates: Sign[];
  objects: Sign[];
  notes: string[];
}

/** The names of what a project can recognise. Asked each time, since an agent adds to them. */
export interface Repertoire {
  assets: VisionAssets;
  templateNames(): Promise<string[]>;
  modelNames(): Promise<string[]>;
}

const MOST = { templates: 40, models: 3, instances: 12 };
/** Stricter than a task's, since nothing says where to look, or that it should be there at all. */
const LEAST_SCORE = { template: 0.88, object: 0.6 };
/** A template does not say what it was cut from: this device, or a screen with such a short side. */
const USUAL_SIDES = [720, 1080];

/** Tries OCR, and a project's templates and models, on whole frames. It repeats no work. */
export class Spotter {
  readonly #vision: Vision;

  constructor(
    workers: VisionWorkers,
    private readonly repertoire: Repertoire,
  ) {
    this.#vision = new Vision(workers, repertoire.assets);
  }

  async spot(frame: Frame, signal: AbortSignal): Promise<Spotted> {
    const look = { frame, scale: UNSCALED, signal };
    const search = this.#vision.searchIn(undefined, look);
    const { repertoire } = this;
    const notes: string[] = [];

    const each = async (
      kind: 'templates' | 'models',
      names: string[],
      find: (name: string) => Promise<Sign[]>,
    ): Promise<Sign[]> => {
      if (names.length > MOST[kind]) {
        notes.push(`Only the first ${MOST[kind]} of ${names.length} ${kind} were tried.`);
      }
      const signs: Sign[] = [];
      for (const name of names.slice(0, MOST[kind])) {
        try {
          signs.push(...(await find(name)));
        } catch (error) {
          if (!hasCode(error, 'invalid-file', 'refused')) throw error;
          notes.push(error.message);
        }
      }
      return signs;
    };
    const [templateNames, modelNames] = await Promise.all([
      repertoire.templateNames(),
      repertoire.modelNames(),
    ]);
    const [lines, templates, objects] = await Promise.all([
      this.#vision.read(look),
      each('templates', templateNames, (name) => instancesOf(name, search)),
      each('models', modelNames, (name) => objectsOf(name, search)),
    ]);
    return {
      lines: lines.filter(({ text }) => /[\p{L}\p{N}]/u.test(text)),
      templates,
      objects,
      notes,
    };
  }
}

async function instancesOf(template: string, search: Search): Promise<Sign[]> {
  const side = Math.min(search.frame.size.width, search.frame.size.height);
  const scales = [
    ...new Set([1, ...USUAL_SIDES.filter((usual) => usual < side).map((usual) => side / usual)]),
  ];
  const terms = { scales, threshold: LEAST_SCORE.template, grayscale: false, match_color: true };
  const found = await findTemplate({ type: 'template', template, ...terms }, search);
  const instances = Array.isArray(found) ? found.slice(0, MOST.instances) : [];
  return instances.map(({ bbox }) => ({ text: template, bbox }));
}

async function objectsOf(model: string, search: Search): Promise<Sign[]> {
  const detector = await search.assets.detector(model);
  const found = await detectAll(detector, Math.max(detector.conf, LEAST_SCORE.object), search);
  return found.map(({ label, bbox }) => ({ text: label, bbox }));
}

import { dirname, extname, join, parse, resolve } from 'node:path';
import { PlayproofError } from '../base/errors.ts';
import { isFile, readBytes, statOf } from '../base/files.ts';
import { LIMITS } from '../base/limits.ts';
import type { Config } from '../model/config.ts';
import { didYouMean } from '../model/suggest.ts';
import type { Detector, ModelFacts } from '../vision/yolo/detector.ts';
import { FileCache, namesIn, stampOf } from './folder-listing.ts';
import type { Project } from './project.ts';

export const DEFAULT_MODEL = 'default';

/** onnxruntime's own names for the providers that a config may list. */
const PROVIDERS: Record<string, string> = {
  CPUExecutionProvider: 'cpu',
  CUDAExecutionProvider: 'cuda',
  TensorrtExecutionProvider: 'tensorrt',
  DmlExecutionProvider: 'dml',
  CoreMLExecutionProvider: 'coreml',
};

/** The YOLO models of a project. A file that has changed is read again. */
export class ModelStore {
  readonly #facts = new FileCache(readFacts);
  readonly #config: Config['yolo'];
  readonly #defaultFile: string;

  constructor(private readonly project: Project) {
    const { root, modelsFolder, config } = project;
    this.#config = config.yolo;
    this.#defaultFile = resolve(root, config.yolo.model ?? join(modelsFolder, 'yolo.onnx'));
  }

  /** Where the default model is, and the others and `models.json` beside it. */
  get folder(): string {
    return dirname(this.#defaultFile);
  }

  /** The models that have a file. */
  async names(): Promise<string[]> {
    const files = (await namesIn(this.folder)).filter((name) => extname(name) === '.onnx');
    const beside = files
      .filter((name) => join(this.folder, name) !== this.#defaultFile)
      .map((name) => parse(name).name);
    const names = new Set([DEFAULT_MODEL, ...Object.keys(this.#config.models), ...beside]);
    return [...names].filter((name) => isFile(this.fileOf(name)));
  }

  /** Whether or not it exists. */
  fileOf(name: string): string {
    if (name === DEFAULT_MODEL) return this.#defaultFile;
    const configured = this.#settingsOf(name).model;
    return configured ? resolve(this.project.root, configured) : join(this.folder, `${name}.onnx`);
  }

  async lookup(name = DEFAULT_MODEL): Promise<Detector> {
    const path = this.fileOf(name);
    if (!/[\\/]/.test(name) && isFile(path)) return this.open(path, name);
    const remedy = didYouMean(name, await this.names()) || ' Train one, or correct the name.';
    throw new PlayproofError('invalid-file', `There is no model "${name}" at ${path}.${remedy}`);
  }

  /** Any ONNX file, with the settings of the model `name`. */
  async open(path: string, name = parse(path).name): Promise<Detector> {
    const stats = statOf(path);
    const stamp = stats ? stampOf(stats) : '';
    const facts = await this.#facts.get({ path, stamp });
    const own = this.#settingsOf(name);
    const side = own.input_size ?? this.#config.input_size;
    const wanted = (own.providers ?? this.#config.providers).map((each) => PROVIDERS[each] ?? each);
    return {
      ...facts,
      name,
      path,
      key: `${path}|${stamp}`,
      input: facts.input ?? { width: side, height: side },
      names: own.classes ? Object.fromEntries(Object.entries(own.classes)) : facts.names,
      classCount: Object.keys(facts.names).length || Object.keys(own.classes ?? {}).length,
      conf: own.conf ?? this.#config.conf,
      iou: own.iou ?? this.#config.iou,
      providers: [...wanted.filter((each) => each !== 'cpu'), 'cpu'],
    };
  }

  #settingsOf(name: string): Config['yolo']['models'][string] {
    const { models } = this.#config;
    if (name === DEFAULT_MODEL) return this.#config;
    return (Object.hasOwn(models, name) && models[name]) || {};
  }
}

async function readFacts(path: string): Promise<ModelFacts> {
  const { readModelFacts } = await import('../vision/yolo/model-facts.ts');
  return readModelFacts(await readBytes(path, LIMITS.modelMegabytes), path);
}

import { PlayproofError } from '../base/errors.ts';
import { showValue } from '../model/json-value.ts';
import type { SceneLibrary } from '../vision/scene/library.ts';
import type { TextRequest, VisionAssets } from '../vision/search.ts';
import type { Detector } from '../vision/yolo/detector.ts';
import { ModelStore } from './model-store.ts';
import { findLanguage, isBeyondPpOcr } from './ocr-languages.ts';
import { Plugins } from './plugins.ts';
import { assertWithinReach, type Project } from './project.ts';
import { SceneExamples } from './scene-examples.ts';
import { TemplateStore } from './template-store.ts';

/** All that a project's recognitions can name. */
export class ProjectAssets implements VisionAssets {
  readonly templates: TemplateStore;
  readonly models: ModelStore;
  readonly examples: SceneExamples;
  readonly plugins: Plugins;
  readonly template: TemplateStore['lookup'];

  constructor(private readonly project: Project) {
    this.templates = new TemplateStore(project.templatesFolder, project.root, (written, path) =>
      assertWithinReach(project, written, path),
    );
    this.template = this.templates.lookup;
    this.models = new ModelStore(project);
    this.examples = new SceneExamples(project.scenesFolder);
    this.plugins = new Plugins(project.root, project.isTrustedNow);
  }

  readonly detector = (name?: string): Promise<Detector> => this.models.lookup(name);

  /** Naming a language is enough to choose Tesseract. */
  readonly ocrLanguage = (leaf: TextRequest): string | undefined => {
    const { root, config } = this.project;
    const { engine = leaf.lang ? 'tesseract' : config.ocr.engine, lang = config.ocr.lang } = leaf;
    if ((engine ?? (lang ? 'tesseract' : 'ppocr')) === 'ppocr') {
      if (!isBeyondPpOcr(leaf.expected ?? '')) return undefined;
      const message = `The default OCR reads Chinese and Latin, not ${showValue(leaf.expected)}. Give a "lang", such as "kor" or "rus".`;
      throw new PlayproofError('invalid-file', message);
    }
    if (lang) return findLanguage(lang, root);
    throw new PlayproofError('invalid-file', 'Tesseract needs a "lang", such as "kor" or "rus".');
  };

  readonly scenes = async (): Promise<SceneLibrary> => {
    const [plugins, examples] = await Promise.all([this.plugins.load(), this.examples.list()]);
    return { ...plugins, examples, settings: this.project.config.scene };
  };
}

import { entryOf } from '../../base/maps.ts';
import { withScratch } from '../kernels/kernels.ts';
import { partOf, surfaceOf } from '../kernels/surface.ts';
import type { Cutout } from '../picture.ts';
import { LineDetector } from './line-detector.ts';
import { type LineReader, nextToRead, type Page } from './page.ts';
import { PpReader } from './pp-reader.ts';

export interface PageQuery {
  cutout: Cutout;
  /** A file of Tesseract's. Without one, PP-OCR reads. */
  language?: string;
  /** The text that is sought, where only it matters. */
  wanted?: string;
  /** What an earlier question has read of the same pixels. */
  begun?: Page;
  /** How many lines to read before answering with a page that may be unfinished. */
  most?: number;
}

let detector: Promise<LineDetector> | undefined;
const readers = new Map<string | undefined, Promise<LineReader>>();

export async function loadOcr(language?: string): Promise<[LineDetector, LineReader]> {
  detector ??= LineDetector.load();
  const reader = entryOf(readers, language, async () => {
    if (language === undefined) return PpReader.load();
    const { TesseractReader } = await import('./tesseract-reader.ts');
    return TesseractReader.load(language);
  });
  reader.catch(() => readers.delete(language));
  return Promise.all([detector, reader]);
}

export async function readPage(query: PageQuery): Promise<Page> {
  const { cutout, language, wanted, begun, most = Infinity } = query;
  const [lines, reader] = await loadOcr(language);
  return withScratch(async () => {
    const image = surfaceOf(cutout);
    const page: Page = begun ?? (await lines.detect(image)).map((bbox) => ({ bbox }));
    for (let count = 0; count < most; count++) {
      const line = nextToRead(page, wanted);
      if (!line) break;
      const pixels = partOf(image, line.bbox);
      line.reading = await withScratch(() => reader.read(pixels));
    }
    return page;
  });
}

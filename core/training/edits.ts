import { z } from 'zod';
import { formatVersion, nonEmpty, numeric, pixel } from '../model/fields.ts';
import { JsonDocument } from '../model/json-document.ts';
import { showValue } from '../model/json-value.ts';
import { type Complaint, error, type JsonPath, place } from '../model/problem.ts';
import { didYouMean } from '../model/suggest.ts';
import { parseTolerantly } from '../model/tolerant-parse.ts';
import { invalidFile, readJsonDocument } from '../project/json-file.ts';
import { IMAGE_EXTENSION } from './frame-files.ts';
import { type Label, labelAround } from './labels.ts';
import type { AnnotatedFrame, Summary } from './summary.ts';

const index = z.int().min(0);
const classNameOrId = z.union([index, nonEmpty], { error: "must be a class's name or id." });
const notABox = {
  error: ({ input }: { input: unknown }) =>
    `must be a box, [class, x1, y1, x2, y2], not ${showValue(input)}.`,
};
const editedBox = z
  .array(z.unknown(), notABox)
  .length(5, notABox)
  .pipe(z.tuple([classNameOrId, pixel, pixel, pixel, pixel]));

const editsSchema = z.strictObject({
  schema_version: formatVersion(1),
  NEW_CLASSES: z.array(nonEmpty).default([]),
  EDITS: z.record(z.string(), z.array(editedBox)).default({}),
  DROP: z.record(z.string(), z.array(numeric(index))).default({}),
});

/** A table of corrections that fits its frames. */
export interface Edits {
  /** They follow the model's classes. */
  newClasses: string[];
  /** By frame: all of its boxes. */
  replaced: Map<string, Label[]>;
  /** By frame: the numbers of boxes to remove. */
  dropped: Map<string, number[]>;
  warnings: string[];
}

export async function readEdits(file: string, summary: Summary): Promise<Edits> {
  const document = await readJsonDocument(file);
  if (!(document instanceof JsonDocument)) throw invalidFile([document]);
  const { value, complaints } = parseTolerantly(editsSchema, document.value);
  complaints.push(...[[], ['EDITS'], ['DROP']].flatMap((path) => repeatedKeys(document, path)));
  const edits = value && new Resolver(summary, complaints).resolve(value);
  if (edits && complaints.length === 0) return edits;
  // A misspelt key would lose its corrections in silence, so a warning is an error here.
  throw invalidFile(complaints.map((each) => place(document, { ...each, severity: 'error' })));
}

/** JSON would keep only the last. */
function repeatedKeys(document: JsonDocument, path: JsonPath): Complaint[] {
  const seen = new Set<string>();
  return document.keysAt(path).flatMap((key) => {
    if (seen.has(key)) return error('duplicate', [...path, key], twice(key));
    seen.add(key);
    return [];
  });
}

function twice(key: string): string {
  return `"${key}" is here twice. Join the two.`;
}

/** Turns the table's names and pixels into labels, and adds what does not fit to `complaints`. */
class Resolver {
  readonly #frames: Map<string, AnnotatedFrame>;
  readonly #classes: string[];
  readonly #warnings: string[] = [];

  constructor(
    summary: Summary,
    private readonly complaints: Complaint[],
  ) {
    this.#frames = new Map(summary.frames.map((frame) => [frame.name, frame]));
    this.#classes = [...summary.classes];
  }

  resolve({ NEW_CLASSES, EDITS, DROP }: z.infer<typeof editsSchema>): Edits {
    const newClasses = [...new Set(NEW_CLASSES)].filter((name) => !this.#classes.includes(name));
    this.#classes.push(...newClasses);
    const replaced = this.#byFrame('EDITS', EDITS, (box, frame, path) =>
      this.#label(box, frame, path),
    );
    const dropped = this.#byFrame('DROP', DROP, (number, { name, boxes }, path) => {
      if (number < boxes.length) return [number];
      const known = boxes.length > 0 ? `those from 0 to ${boxes.length - 1}` : 'none';
      return this.#refuse(path, `"${name}" has no box ${number}: it has ${known}.`);
    });
    return { newClasses, replaced, dropped, warnings: this.#warnings };
  }

  #byFrame<Item, Result>(
    section: string,
    table: Record<string, Item[]>,
    convert: (item: Item, frame: AnnotatedFrame, path: JsonPath) => Result[],
  ): Map<string, Result[]> {
    const results = new Map<string, Result[]>();
    for (const [key, items] of Object.entries(table)) {
      const frame = this.#frames.get(key) ?? this.#frames.get(key.replace(IMAGE_EXTENSION, ''));
      if (!frame) {
        const isFirstFault = this.complaints.length === 0;
        const hint = isFirstFault ? didYouMean(key, this.#frames.keys()) : '';
        this.#refuse([section, key], `There is no frame "${key}" in summary.json.${hint}`);
      } else if (results.has(frame.name)) {
        this.#refuse([section, key], twice(frame.name));
      } else {
        const converted = items.flatMap((item, at) => convert(item, frame, [section, key, at]));
        results.set(frame.name, converted);
      }
    }
    return results;
  }

  #label(edited: z.infer<typeof editedBox>, frame: AnnotatedFrame, path: JsonPath): Label[] {
    const [kind, ...box] = edited;
    const classId = typeof kind === 'number' ? kind : this.#classes.indexOf(kind);
    if (this.#classes[classId] === undefined) {
      const remedy = didYouMean(String(kind), this.#classes) || ' List a new one in "NEW_CLASSES".';
      return this.#refuse(path, `There is no class ${showValue(kind)}.${remedy}`);
    }
    if (box[2] < box[0] || box[3] < box[1]) {
      return this.#refuse(path, 'A box is two corners: the top left, then the bottom right.');
    }
    const label = labelAround(classId, box, frame);
    if (label) return [label];
    this.#warnings.push(`"${frame.name}": ${showValue(edited)} has under 2 pixels in the frame.`);
    return [];
  }

  #refuse(path: JsonPath, message: string): [] {
    this.complaints.push(error('invalid-value', path, message));
    return [];
  }
}

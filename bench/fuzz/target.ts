import { rmSync, writeFileSync } from 'node:fs';

/** A parser, and valid input to begin from. */
export interface Target {
  name: string;
  seeds: Buffer[];
  /** The words of its format. Those in the seeds are used too. */
  words?: string[];
  /** Whether it has made something of the input. It may throw a `PlayproofError`, and no other. */
  read(input: Buffer): boolean | Promise<boolean>;
}

export function seedsOf(...samples: (string | object)[]): Buffer[] {
  return samples.map((sample) =>
    Buffer.from(typeof sample === 'string' ? sample : JSON.stringify(sample, null, 1)),
  );
}

export function jsonLines(values: object[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join('');
}

/** Removes the old file first, since some file systems wait for the disk when one is overwritten. */
export function save(file: string, content: Buffer | string): string {
  rmSync(file, { force: true });
  writeFileSync(file, content);
  return file;
}

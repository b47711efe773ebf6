import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, systemCode } from '../../base/errors.ts';
import { writeAtomically, writeError } from '../../base/files.ts';
import type { Notice } from '../../model/run-event.ts';

/** The last is how a write that was cut short is told. */
const OUT_OF_SPACE = ['ENOSPC', 'EDQUOT', 'the disk is full'];

/** Writes into one run's folder. Trouble is told once for each cause, and never thrown. */
export class RunFiles {
  readonly #told = new Set<string>();
  readonly #brokenLogs = new Set<string>();

  constructor(
    readonly folder: string,
    private readonly tell: (notice: Notice) => void,
  ) {}

  /** Returns `name`, or undefined where the file could not be made. */
  write(name: string, content: Content | Promise<Content>): Promise<string | undefined> {
    return this.attempt(async () => {
      await writeAtomically(join(this.folder, name), await content);
      return name;
    });
  }

  /** Written at once, so that a run that is killed loses nothing. */
  appendLine(name: string, line: string): void {
    // A line after a torn one would be lost with it.
    if (this.#brokenLogs.has(name)) return;
    const path = join(this.folder, name);
    try {
      appendFileSync(path, `${line}\n`);
    } catch (cause) {
      this.#brokenLogs.add(name);
      this.#tellOf(writeError(path, cause));
    }
  }

  async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.#tellOf(error);
      return undefined;
    }
  }

  #tellOf(error: unknown): void {
    const root = (error instanceof Error && error.cause) || error;
    const reason = systemCode(root) ?? messageOf(root);
    const isFull = OUT_OF_SPACE.includes(reason);
    const cause = isFull ? 'full' : reason;
    if (this.#told.has(cause)) return;
    this.#told.add(cause);
    const message = isFull
      ? `The disk is full, so evidence and reports are missing from ${this.folder}. ` +
        'Free some space, lower findings.retention_days, or choose another disk with --out.'
      : messageOf(error);
    this.tell({ code: 'evidence-lost', message });
  }
}

type Content = string | Buffer;

export function numbered(number: number, digits = 2): string {
  return String(number).padStart(digits, '0');
}

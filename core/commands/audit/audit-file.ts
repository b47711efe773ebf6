import { closeSync, fstatSync, openSync, readdirSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../../base/files.ts';
import { dayNameBefore } from '../../evidence/history/run-places.ts';

const FILE_NAME = /^audit-(\d{8})-(\d{4})\.jsonl$/;

const AUDIT_LIMITS = { fileBytes: 5 * 1024 * 1024, files: 40, days: 14 };

/**
 * The audit's files: a new one each day and whenever one is full. None is ever renamed, so several
 * processes can append to them at once.
 */
export class AuditFile {
  #open: { descriptor: number; until: number } | undefined;

  constructor(
    readonly folder: string,
    private readonly limits = AUDIT_LIMITS,
  ) {}

  append(line: string, now = new Date()): void {
    if (this.#open && !this.#hasRoom(this.#open, now)) this.close();
    this.#open ??= this.#openNewest(now);
    writeSync(this.#open.descriptor, `${line}\n`);
  }

  close(): void {
    if (this.#open) closeSync(this.#open.descriptor);
    this.#open = undefined;
  }

  #hasRoom({ descriptor, until }: { descriptor: number; until: number }, now: Date): boolean {
    // A file with no links has been deleted, and what is written to it is lost.
    const { size, nlink } = fstatSync(descriptor);
    return now.getTime() < until && nlink > 0 && size < this.limits.fileBytes;
  }

  #openNewest(now: Date): { descriptor: number; until: number } {
    makeFolder(this.folder);
    const today = dayNameBefore(now, 0);
    const until = new Date(now).setHours(24, 0, 0, 0);
    const [, day, newest] = FILE_NAME.exec(this.#names().at(-1) ?? '') ?? [];
    for (let number = day === today ? Number(newest) : 1; ; number++) {
      const name = `audit-${today}-${String(number).padStart(4, '0')}.jsonl`;
      const open = { descriptor: openSync(join(this.folder, name), 'a', 0o600), until };
      if (this.#hasRoom(open, now)) {
        this.#deleteOld(now);
        return open;
      }
      closeSync(open.descriptor);
    }
  }

  #deleteOld(now: Date): void {
    const oldestKept = `audit-${dayNameBefore(now, this.limits.days)}`;
    const names = this.#names();
    const surplus = names.length - this.limits.files;
    for (const name of names.filter((each, at) => at < surplus || each < oldestKept)) {
      try {
        rmSync(join(this.folder, name), { force: true });
      } catch {
        // On Windows a viewer may hold it open. It goes when the next file is begun.
      }
    }
  }

  /** Oldest first. */
  #names(): string[] {
    return readdirSync(this.folder)
      .filter((name) => FILE_NAME.test(name))
      .sort();
  }
}

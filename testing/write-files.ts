import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { installedPath } from '../core/base/installation.ts';

/** Files by their relative paths. An object is written as JSON. */
export type Files = Record<string, string | Uint8Array | object>;

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, isRaw ? content : JSON.stringify(content, null, 2));
  }
}

/** The demo's tasks and templates, apart from those that the project has already. */
export function addDemoTo(project: string): void {
  for (const folder of ['task_definitions', 'assets/templates']) {
    cpSync(installedPath(folder), join(project, folder), { recursive: true, force: false });
  }
}

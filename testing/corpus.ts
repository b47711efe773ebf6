import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { installedPath } from '../core/base/installation.ts';

/** Real screens and device output. They belong to others, so they live outside the repository. */
const CORPUS = process.env.PLAYPROOF_CORPUS ?? installedPath('..', 'shared', 'corpus');

export const hasCorpus = existsSync(CORPUS);
if (!hasCorpus) console.warn(`Skipping what needs the corpus: there is none at ${CORPUS}.`);

export function inCorpus(...parts: string[]): string {
  return join(CORPUS, ...parts);
}

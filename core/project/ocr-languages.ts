import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PlayproofError } from '../base/errors.ts';
import { isFile } from '../base/files.ts';
import { installedPath } from '../base/installation.ts';

/** The Kyrgyz alphabet is the Russian one and three letters more, so its data reads Russian. */
const STAND_INS: Record<string, string> = { rus: 'kir' };

const PP_OCR_LETTER = /[\p{sc=Han}\p{sc=Latin}\p{sc=Common}]/u;

/** Tesseract's data for a language: the project's own file, or else an npm package. Never a download. */
export function findLanguage(lang: string, root: string): string {
  const standIn = Object.hasOwn(STAND_INS, lang) ? STAND_INS[lang] : undefined;
  const file = fileOf(lang, root) ?? (standIn && fileOf(standIn, root));
  if (file) return file;
  const message =
    `There is no OCR data for the language "${lang}". Put ${lang}.traineddata in ` +
    `${folderIn(root)}, or run "npm install @tesseract.js-data/${lang}" in the project.`;
  throw new PlayproofError('invalid-file', message);
}

/** Whether most of a text's letters are of scripts that the default model has never seen. */
export function isBeyondPpOcr(text: string): boolean {
  const letters = text.match(/\p{L}/gu) ?? [];
  return letters.filter((letter) => !PP_OCR_LETTER.test(letter)).length > letters.length / 2;
}

function fileOf(lang: string, root: string): string | undefined {
  const name = `${lang}.traineddata`;
  const own = [name, `${name}.gz`].map((each) => join(folderIn(root), each));
  return own.find(isFile) ?? inPackage(lang, root) ?? inPackage(lang, installedPath());
}

function inPackage(lang: string, from: string): string | undefined {
  try {
    const { resolve } = createRequire(join(from, 'package.json'));
    const folder = dirname(resolve(`@tesseract.js-data/${lang}/package.json`));
    return [join(folder, '4.0.0_best_int', `${lang}.traineddata.gz`)].find(isFile);
  } catch {
    return undefined;
  }
}

function folderIn(root: string): string {
  return join(root, 'assets', 'tessdata');
}

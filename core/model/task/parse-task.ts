import { JsonDocument } from '../json-document.ts';
import type { Problem } from '../problem.ts';
import { Recipe } from '../recipe/recipe.ts';
import type { TaskDocument } from './merge.ts';

export const RECIPE_EXTENSION = '.recipe';

export function isRecipeFile(file: string): boolean {
  return file.toLowerCase().endsWith(RECIPE_EXTENSION);
}

/** Reads a task's text, as JSON or as a recipe. Under an ending such as `.txt`, the text tells which. */
export function parseTask(file: string, text: string): TaskDocument | Problem[] {
  const looksLikeJson = /\.json[c5]?$/i.test(file) || /^[ \t]*\{/m.test(text);
  if (isRecipeFile(file) || !looksLikeJson) return Recipe.parse(file, text);
  const document = JsonDocument.parse(file, text);
  return document instanceof JsonDocument ? document : [document];
}

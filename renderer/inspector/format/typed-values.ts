// What is typed into a field, as the value to store. Undefined removes the field.

export type ReadTyped = (typed: string) => unknown;

export function readText(typed: string): string | undefined {
  return typed === '' ? undefined : typed;
}

/** What is no number is stored as typed: it may be a `${parameter}`, or else gets its error. */
export function readNumber(typed: string): number | string | undefined {
  const trimmed = typed.trim();
  const isNumber = /^[-+]?(\d+\.?\d*|\.\d+)$/.test(trimmed) && Number.isFinite(Number(trimmed));
  return isNumber ? Number(trimmed) : readText(trimmed);
}

export function readNumbers(typed: string): unknown[] | undefined {
  const numbers = typed.split(/[,，\s]+/).flatMap((part) => readNumber(part) ?? []);
  return numbers.length > 0 ? numbers : undefined;
}

export function showTyped(value: unknown): string {
  if (value === undefined || value === null) return '';
  if (Array.isArray(value)) return value.map(showTyped).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

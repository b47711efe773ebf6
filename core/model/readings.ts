import { normalizeText } from './text-match.ts';

/** Digits with any separators, and a unit for thousands and up. */
export const NUMBER_PATTERN = String.raw`-?\d+(?:[.,]\d+)*(?:[KMB](?![a-z])|[万亿])?`;

const UNITS: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9, 万: 1e4, 亿: 1e8 };
const GROUPED = /^-?\d{1,3}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;

/** A number as a game shows it: "1,200", "1.200", "12.5", "1.2K" or "3万". Otherwise undefined. */
export function numberIn(text: string): number | undefined {
  const [, digits, unit = ''] = /^(-?\d+(?:[.,]\d+)*)([kmb万亿]?)$/.exec(normalizeText(text)) ?? [];
  if (digits === undefined) return undefined;
  // OCR takes a comma for a point, so a sign before exactly three digits only groups them.
  const separator = unit || /^-?0/.test(digits) ? undefined : GROUPED.exec(digits)?.[1];
  const bare = separator ? digits.replaceAll(separator, '') : digits;
  const value = Number(bare.replace(',', '.')) * (UNITS[unit] ?? 1);
  return Number.isNaN(value) ? undefined : Number(value.toPrecision(15));
}

export interface Comparison {
  is?: 'same' | 'different' | 'greater' | 'less';
  /** It wins over `is`. */
  changed_by?: number;
}

export function holds({ is, changed_by }: Comparison, before: string, now: string): boolean {
  const change = (numberIn(now) ?? NaN) - (numberIn(before) ?? NaN);
  if (changed_by !== undefined) return Math.abs(change - changed_by) < 1e-6;
  if (is === 'greater' || is === 'less') return is === 'greater' ? change > 0 : change < 0;
  const isSame = change === 0 || normalizeText(now) === normalizeText(before);
  return isSame === (is === 'same');
}

export function expectsNoChange({ is, changed_by }: Comparison): boolean {
  return changed_by === undefined ? is === 'same' : changed_by === 0;
}

/** Finishes "It should have …". */
export function describeComparison({ is = 'same', changed_by }: Comparison): string {
  if (changed_by === undefined || changed_by === 0) {
    const words = {
      same: 'stayed the same',
      different: 'changed',
      greater: 'gone up',
      less: 'gone down',
    };
    return words[changed_by === 0 ? 'same' : is];
  }
  return `gone ${changed_by > 0 ? 'up' : 'down'} by ${Math.abs(changed_by)}`;
}

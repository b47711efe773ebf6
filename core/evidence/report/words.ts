import type { Config } from '../../model/config.ts';
import { ENGLISH, type Words } from './words-en.ts';
import { CHINESE } from './words-zh.ts';

export type { Words };
export type Locale = Config['locale'];

export const WORDS: Record<Locale, Words> = { en: ENGLISH, zh: CHINESE };

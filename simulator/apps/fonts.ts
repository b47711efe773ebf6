import { createRequire } from 'node:module';
import { GlobalFonts } from '@napi-rs/canvas';

const require = createRequire(import.meta.url);

// Fonts come from npm, never from the system, so that every machine draws the same pixels.
const FONT_FILES: Record<string, string> = {
  'Sim Display': '@fontsource/fredoka/files/fredoka-latin-600-normal.woff2',
  'Sim Body': '@fontsource/nunito/files/nunito-latin-700-normal.woff2',
  'Sim Han': '@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-700-normal.woff2',
};

for (const [family, file] of Object.entries(FONT_FILES)) {
  GlobalFonts.registerFromPath(require.resolve(file), family);
}

/** A value for a canvas's `font`. Both faces fall back to Chinese glyphs. */
export function font(face: 'display' | 'body', pixels: number): string {
  const family = face === 'display' ? 'Sim Display' : 'Sim Body';
  return `${pixels}px "${family}", "Sim Han"`;
}

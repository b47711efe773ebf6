import { createRequire } from 'node:module';
import { GlobalFonts } from '@napi-rs/canvas';

const require = createRequire(import.meta.url);

// Fonts come with the package, never from the system, so that every machine draws the same pixels.
const FONT_FILES: Record<string, string> = {
  'Sim Display': '#fonts/fredoka-latin-600-normal.woff2',
  'Sim Body': '#fonts/nunito-latin-700-normal.woff2',
  'Sim Han': '#fonts/noto-sans-sc-chinese-simplified-700-normal.woff2',
};

for (const [family, file] of Object.entries(FONT_FILES)) {
  GlobalFonts.registerFromPath(require.resolve(file), family);
}

/** A value for a canvas's `font`. Both faces fall back to Chinese glyphs. */
export function font(face: 'display' | 'body', pixels: number): string {
  const family = face === 'display' ? 'Sim Display' : 'Sim Body';
  return `${pixels}px "${family}", "Sim Han"`;
}

import { localIsoTime } from '../../../core/base/clock.ts';
import { plain, type Terminal } from '../terminal.ts';

const GAP = '  ';
const MAX_COLUMN_WIDTH = 40;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff01-\uff60]/gu;

export interface Column<Row> {
  title: string;
  text: (row: Row) => string | number;
  isNumber?: boolean;
  paint?: (text: string, row: Row) => string;
}

/** A heading and a line for each row. The last column takes what is left of the terminal. */
export function layOut<Row>(terminal: Terminal, columns: Column<Row>[], rows: Row[]): string[] {
  const cells = columns.map((column, index) => {
    const isLast = index === columns.length - 1;
    const texts = [column.title, ...rows.map((row) => oneLine(String(column.text(row))))];
    const width = texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
    return { column, texts, isLast, width: Math.min(width, MAX_COLUMN_WIDTH) };
  });
  const used = cells.slice(0, -1).reduce((sum, { width }) => sum + width + GAP.length, 0);

  return [undefined, ...rows].map((row, line) => {
    const parts = cells.map(({ column, texts, isLast, width }) => {
      const text = texts[line] ?? '';
      const padding = ' '.repeat(Math.max(0, width - widthOf(text)));
      const flushLeft = isLast ? terminal.fit(text, used) : text + padding;
      const cell = column.isNumber ? padding + text : flushLeft;
      return row === undefined ? terminal.colors.dim(cell) : (column.paint?.(cell, row) ?? cell);
    });
    return parts.join(GAP).trimEnd();
  });
}

export function showTable<Row>(terminal: Terminal, columns: Column<Row>[], rows: Row[]): void {
  for (const line of layOut(terminal, columns, rows)) terminal.say(line);
}

export function oneLine(text: string): string {
  return plain(text).replace(/\s+/g, ' ');
}

/** Such as "2026-01-02 08:00", in this machine's time zone. */
export function minuteOf(isoTime: string): string {
  const date = new Date(isoTime);
  return Number.isNaN(date.getTime()) ? '' : localIsoTime(date).slice(0, 16).replace('T', ' ');
}

function widthOf(text: string): number {
  return Array.from(text).length + (text.match(WIDE)?.length ?? 0);
}

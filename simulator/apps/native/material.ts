import type { Canvas2D, Size } from '../app.ts';
import type { Bounds, Widget } from '../system/system-screen.ts';
import {
  fillRounded,
  gestureHandle,
  paintSystemBars,
  paintText,
  textView,
} from '../system/widgets.ts';

export const MARGIN = 16;
const ROW_HEIGHT = 60;
const BAR_BOTTOM = 80;
const MENU_ITEM_HEIGHT = 48;
const COLOR = {
  page: '#faf8fd',
  field: '#ebe7f2',
  ink: '#1c1b22',
  soft: '#625f6e',
  off: '#b3b0bc',
};

/** Something to tap. Without `onTap` it is disabled. */
export interface Choice {
  label: string;
  onTap: (() => void) | undefined;
}

export interface ListEntry {
  title: string;
  subtitle: string;
  onTap: (() => void) | undefined;
  menu: Choice;
}

/** The views that the native apps are made of, with one app's ids and colour. */
export class Material {
  constructor(
    private readonly packageName: string,
    private readonly accent: string,
  ) {}

  page(screen: Size, title: string, children: Widget[]): Widget {
    const titleBounds: Bounds = [MARGIN, 36, screen.width / 2, 72];
    return {
      className: 'android.widget.LinearLayout',
      bounds: [0, 0, screen.width, screen.height],
      paint: (canvas) => {
        fill(canvas, COLOR.page, [0, 0, screen.width, screen.height], 0);
        fill(canvas, this.accent, [0, 0, screen.width, BAR_BOTTOM], 0);
        paintSystemBars(canvas, screen);
        // On a light page the gesture handle is dark.
        fill(canvas, COLOR.soft, gestureHandle(screen), 2);
      },
      children: [
        textView(this.#id('heading'), title, titleBounds, { size: 22, align: 'left' }),
        ...children,
      ],
    };
  }

  label(id: string, text: string, bounds: Bounds, size = 15, color = COLOR.ink): Widget {
    return textView(this.#id(id), text, bounds, { size, color, align: 'left' });
  }

  card(id: string, bounds: Bounds, children: Widget[]): Widget {
    const paint = (canvas: Canvas2D): void => fill(canvas, COLOR.field, bounds, 14);
    return {
      className: 'android.widget.FrameLayout',
      resourceId: this.#id(id),
      bounds,
      paint,
      children,
    };
  }

  button(id: string, { label, onTap }: Choice, bounds: Bounds): Widget {
    return {
      className: 'android.widget.Button',
      resourceId: this.#id(id),
      text: label,
      bounds,
      ...tappable(onTap),
      paint: (canvas) => {
        fill(canvas, onTap ? this.accent : COLOR.field, bounds, 20);
        paintText(canvas, label, bounds, { size: 15, color: onTap ? '#ffffff' : COLOR.off });
      },
    };
  }

  /** As on a phone, an empty field gives its hint as its text. */
  field(id: string, hint: Choice, value: string, focused: boolean, bounds: Bounds): Widget {
    const [left, top, right] = bounds;
    const line: Bounds = [left + MARGIN, top, right - MARGIN, top + 44];
    return {
      className: 'android.widget.EditText',
      resourceId: this.#id(id),
      text: value || hint.label,
      hint: hint.label,
      focused,
      longClickable: true,
      bounds,
      onTap: hint.onTap,
      paint: (canvas) => {
        fill(canvas, COLOR.field, bounds, 12);
        canvas.strokeStyle = this.accent;
        canvas.lineWidth = 2;
        if (focused) canvas.stroke();
        paintText(canvas, value || hint.label, line, {
          size: 16,
          color: value ? COLOR.ink : COLOR.soft,
          align: 'left',
        });
      },
    };
  }

  /** It scrolls by whole rows, and lists only those that show. Returns how far it really is scrolled. */
  list(entries: ListEntry[], scrolled: number, bounds: Bounds): [list: Widget, scrolled: number] {
    const [left, top, right, bottom] = bounds;
    const room = Math.max(1, Math.floor((bottom - top) / ROW_HEIGHT));
    const first = Math.max(0, Math.min(Math.round(scrolled / ROW_HEIGHT), entries.length - room));
    const children = entries.slice(first, first + room).map((entry, at) => {
      const rowTop = top + at * ROW_HEIGHT;
      return this.#row(entry, [left, rowTop, right, rowTop + ROW_HEIGHT]);
    });
    const className = 'androidx.recyclerview.widget.RecyclerView';
    const scrollable = entries.length > room;
    return [
      { className, resourceId: this.#id('list'), scrollable, bounds, children },
      first * ROW_HEIGHT,
    ];
  }

  /** A menu over a page. Only the window in front is dumped, so the page is merely painted. */
  sheet(page: Widget, title: string, choices: Choice[], dismiss: () => void): Widget {
    const [, , width, height] = page.bounds;
    const top = height - (choices.length + 1.6) * MENU_ITEM_HEIGHT;
    const lineAt = (at: number, inset: number): Bounds => [
      inset,
      top + 8 + at * MENU_ITEM_HEIGHT,
      width - inset,
      top + 8 + (at + 1) * MENU_ITEM_HEIGHT,
    ];
    const items = choices.map(({ label, onTap }, at): Widget => ({
      className: 'android.widget.LinearLayout',
      bounds: lineAt(at + 1, 0),
      ...tappable(onTap),
      children: [this.label('item', label, lineAt(at + 1, 24), 16, onTap ? COLOR.ink : COLOR.off)],
    }));
    return {
      className: 'android.widget.FrameLayout',
      resourceId: this.#id('touch_outside'),
      bounds: page.bounds,
      onTap: dismiss,
      paint: (canvas) => {
        paintTree(canvas, page);
        fill(canvas, 'rgba(0, 0, 0, 0.45)', page.bounds, 0);
        fill(canvas, COLOR.page, [0, top, width, height + 24], 24);
      },
      children: [this.label('sheet_title', title, lineAt(0, 24), 14, this.accent), ...items],
    };
  }

  #row({ title, subtitle, onTap, menu }: ListEntry, bounds: Bounds): Widget {
    const [left, top, right, bottom] = bounds;
    const tile: Bounds = [left + MARGIN, top + 9, left + MARGIN + 42, bottom - 9];
    const textLine = (from: number, to: number): Bounds => [
      tile[2] + 14,
      top + from,
      right - 52,
      top + to,
    ];
    return {
      className: 'android.view.ViewGroup',
      resourceId: this.#id('row'),
      bounds,
      ...tappable(onTap),
      paint: (canvas) => {
        const hue =
          ((title.codePointAt(0) ?? 0) * 47 + subtitle.length * 31 + title.length * 17) % 360;
        fill(canvas, onTap ? `hsl(${hue}, 48%, 62%)` : COLOR.field, tile, 10);
        const dot: Bounds = [tile[0] + 15, top + 24, tile[2] - 15, bottom - 24];
        fill(canvas, 'rgba(255, 255, 255, 0.7)', dot, 6);
      },
      children: [
        this.label('title', title, textLine(9, 31), 16, onTap ? COLOR.ink : COLOR.off),
        this.label('subtitle', subtitle, textLine(31, 50), 13, onTap ? COLOR.soft : COLOR.off),
        {
          className: 'android.widget.ImageButton',
          resourceId: this.#id('overflow'),
          description: menu.label,
          bounds: [right - 48, top + 6, right, bottom - 6],
          ...tappable(menu.onTap),
          paint: (canvas) => {
            for (const y of [top + 22, top + 28, top + 34])
              fill(canvas, COLOR.soft, [right - 26, y, right - 22, y + 4], 2);
          },
        },
      ],
    };
  }

  #id(name: string): string {
    return `${this.packageName}:id/${name}`;
  }
}

export function fill(canvas: Canvas2D, color: string, bounds: Bounds, radius: number): void {
  canvas.fillStyle = color;
  fillRounded(canvas, bounds, radius);
}

/** A disabled control is still clickable, and swallows its taps. */
function tappable(onTap: (() => void) | undefined): Pick<Widget, 'onTap' | 'enabled'> {
  return { onTap: onTap ?? (() => {}), enabled: onTap !== undefined };
}

function paintTree(canvas: Canvas2D, { paint, children = [] }: Widget): void {
  paint?.(canvas);
  for (const child of children) paintTree(canvas, child);
}

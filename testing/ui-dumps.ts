// UI dumps for tests and benchmarks, as `uiautomator` writes them.

type Attributes = Record<string, string | boolean>;

export const SCREEN = { width: 1080, height: 2400 };

/** `kind` is a class of android.widget, and `id` a resource name. */
export function view(
  kind: string,
  [x1, y1, x2, y2]: number[],
  { id, ...attributes }: Attributes = {},
  ...children: string[]
): string {
  const all = {
    class: `android.widget.${kind}`,
    package: 'com.example',
    bounds: `[${x1},${y1}][${x2},${y2}]`,
    ...(id !== undefined && { 'resource-id': `com.example:id/${id}` }),
    ...attributes,
  };
  const written = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<node ${written.join(' ')}>${children.join('')}</node>`;
}

export function button(text: string, box: number[], more: Attributes = {}): string {
  return view('Button', box, { text, clickable: true, ...more });
}

export function dumpOf(children: string[], { width, height } = SCREEN): string {
  const root = view('FrameLayout', [0, 0, width, height], {}, children.join(''));
  return `<hierarchy rotation="0">${root}</hierarchy>`;
}

/** Four nodes a row: the row, its title, a switch and a button. */
export function listOf(titles: string[], { top = 300, isOn = false } = {}): string {
  const rows = titles.map((text, at) => {
    const [y1, y2] = [top + 150 * at, top + 150 * (at + 1)];
    return view(
      'LinearLayout',
      [0, y1, 1080, y2],
      { clickable: true },
      view('TextView', [40, y1, 500, y2], { text, id: 'name' }),
      view('Switch', [700, y1, 850, y2], {
        id: 'on',
        clickable: true,
        checkable: true,
        checked: isOn,
      }),
      button('Remove', [880, y1, 1060, y2], { id: 'remove' }),
    );
  });
  const box = [0, 200, 1080, Math.max(2200, top + 150 * titles.length)];
  return view('ListView', box, { id: 'list', scrollable: true }, rows.join(''));
}

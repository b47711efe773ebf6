import { Parser } from 'htmlparser2';
import { PlayproofError } from '../base/errors.ts';
import { formatCount, LIMITS } from '../base/limits.ts';
import { entryOf } from '../base/maps.ts';
import type { Box } from '../model/geometry.ts';

export interface UiNode {
  text: string;
  description: string;
  /** Only recent systems tell it. */
  hint: string;
  resourceId: string;
  className: string;
  packageName: string;
  clickable: boolean;
  longClickable: boolean;
  scrollable: boolean;
  checkable: boolean;
  checked: boolean;
  focusable: boolean;
  focused: boolean;
  selected: boolean;
  password: boolean;
  enabled: boolean;
  /** In device pixels, as the display is turned now. */
  bounds: Box;
  /** The position of its parent among the nodes, or null for a root. */
  parent: number | null;
}

export interface UiTree {
  rotation: number;
  /** In document order. */
  nodes: UiNode[];
  /** What it was read from. */
  xml: string;
}

/** Reads the XML of `uiautomator dump`. */
export function parseUiTree(xml: string): UiTree {
  assertWithin(LIMITS.dumpCharacters, xml.length, 'characters');
  const tree: UiTree = { rotation: 0, nodes: [], xml };
  let depth = 0;
  const ancestors: number[] = [];
  // A large dump repeats a few names, and a copy for each node would keep the collector busy.
  const names = new Map<string, string>();
  const shared = (name = ''): string => entryOf(names, name, () => name);
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        assertWithin(LIMITS.dumpNesting, ++depth, 'levels');
        if (name === 'hierarchy') tree.rotation = Number(attributes.rotation ?? 0);
        if (name !== 'node') return;
        assertWithin(LIMITS.dumpNodes, tree.nodes.length + 1, 'nodes');
        tree.nodes.push(toNode(attributes, ancestors.at(-1) ?? null, shared));
        ancestors.push(tree.nodes.length - 1);
      },
      onclosetag(name) {
        depth--;
        if (name === 'node') ancestors.pop();
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return tree;
}

function assertWithin(limit: number, count: number, unit: string): void {
  if (count <= limit) return;
  const message = `The UI dump has more than ${formatCount(limit)} ${unit}. Use "ocr" or "template" on this screen.`;
  throw new PlayproofError('dump-failed', message);
}

function toNode(
  attributes: Record<string, string>,
  parent: number | null,
  shared: (name?: string) => string,
): UiNode {
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = attributes.bounds?.match(/-?\d+/g)?.map(Number) ?? [];
  return {
    text: attributes.text ?? '',
    description: attributes['content-desc'] ?? '',
    hint: attributes.hint ?? '',
    resourceId: shared(attributes['resource-id']),
    className: shared(attributes.class),
    packageName: shared(attributes.package),
    clickable: attributes.clickable === 'true',
    longClickable: attributes['long-clickable'] === 'true',
    scrollable: attributes.scrollable === 'true',
    checkable: attributes.checkable === 'true',
    checked: attributes.checked === 'true',
    focusable: attributes.focusable === 'true',
    focused: attributes.focused === 'true',
    selected: attributes.selected === 'true',
    password: attributes.password === 'true',
    enabled: attributes.enabled !== 'false',
    bounds: [x1, y1, x2, y2],
    parent,
  };
}

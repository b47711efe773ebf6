import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasCorpus } from '../../../testing/corpus.ts';
import { deviceOutputs } from '../../../testing/device-output.ts';
import { button, dumpOf, listOf, SCREEN, view } from '../../../testing/ui-dumps.ts';
import { centerOf, distance } from '../../model/geometry.ts';
import { parseUiTree } from '../ui-tree.ts';
import { describeTree } from './describe-tree.ts';

const described = (...views) => describeTree(parseUiTree(dumpOf(views)), SCREEN);
const keysOf = ({ controls }) => controls.map(({ semantic_key }) => semantic_key);

function expectSound(screen, { nodes }) {
  expect(new Set(keysOf(screen)).size).toBe(screen.controls.length);
  const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
  const sources = {
    text: 'text',
    description: 'description',
    hint: 'hint',
    resource_name: 'resourceId',
  };
  for (const { label, label_source } of screen.controls) {
    const isGiven = (node) => letters(node[sources[label_source]]).includes(letters(label));
    expect(label_source === 'none' ? label === '' : nodes.some(isGiven), label).toBe(true);
  }
}

describe.skipIf(!hasCorpus)('the dumps of real phones', () => {
  // Model-labelled, from reading each dump: role, label, its source, and region.
  const EXPECTED = {
    'anr-dialog.xml': ['button|Close app|text|dialog', 'button|Wait|text|dialog'],
    'cjk-form.xml': [
      'button||none|top_bar',
      'button|完成|text|top_bar',
      'field|添加企业名称|text|content',
    ],
    'cjk-landscape.xml': [
      'tab|nav search|resource_name|side_navigation',
      'item|新歌榜|text|content',
    ],
    'compose.xml': ['button|Create an account|text|content', 'tab|Inbox|text|bottom_navigation'],
    'lock-screen.xml': ['button|Wallet|description|content', 'text|13:23|text|content'],
    'miui-stack-trace-and-trailer.txt': [
      'button|back icon|resource_name|top_bar',
      'tab|动态|text|content',
    ],
    'unity-game-landscape.xml': [],
    'webview-compose-emoji.xml': [
      'button|Mute|description|content',
      'tab|Library|text|bottom_navigation',
    ],
  };

  it.each(deviceOutputs('uiautomator'))('$name', ({ name, text }) => {
    const tree = parseUiTree(text);
    const screen = describeTree(tree);
    const expected = EXPECTED[name.replace('uiautomator/', '')];
    const found = screen.controls.map((each) =>
      [each.role, each.label, each.label_source, each.region].join('|'),
    );

    expect(found).toEqual(expect.arrayContaining(expected));
    expect(screen.dialog).toBe(name.includes('dialog'));
    expect(found.length === 0 && screen.notes.join().includes('draws itself')).toBe(
      expected.length === 0,
    );
    expectSound(screen, tree);
  });
});

it('takes a label from the text, description, hint or resource name, and invents none', () => {
  const at = (row) => [100, 400 + 200 * row, 900, 500 + 200 * row];
  const { controls, coverage } = described(
    button('Play', at(0), { 'content-desc': 'Start' }),
    button('', at(1), { 'content-desc': 'Share', id: 'up' }),
    view('EditText', at(2), { hint: 'Name', clickable: true }),
    button('', at(3), { id: 'send_mail' }),
    button('', at(4)),
  );
  expect(controls.map(({ label, label_source }) => [label, label_source])).toEqual([
    ['Play', 'text'],
    ['Share', 'description'],
    ['Name', 'hint'],
    ['send mail', 'resource_name'],
    ['', 'none'],
  ]);
  expect(coverage).toEqual({ actionable: 5, named: 4 });
});

it("tells rows apart by their titles, and keeps a control's key when it scrolls", () => {
  const keyIn = (screen) =>
    screen.controls.find(({ label, row }) => label === 'Remove' && row === 'Beta').semantic_key;
  expect(keyIn(described(listOf(['Alpha', 'Beta'])))).toBe('beta/remove');
  expect(keyIn(described(listOf(['Beta', 'Gamma', 'Delta'], { top: 240 })))).toBe('beta/remove');
});

it('takes controls within 30 px for one', () => {
  const countAt = (gap) =>
    described(button('', [500, 900, 600, 1000]), button('Go', [500 + gap, 900, 600 + gap, 1000]))
      .controls.length;
  expect([countAt(29), countAt(31)]).toEqual([1, 2]);
});

it('infers candidates only where nothing is marked as clickable, and says so', () => {
  const plain = view('Button', [100, 900, 500, 1000], { text: 'Start' });
  expect(described(plain)).toMatchObject({
    controls: [{ inferred: true, actions: ['tap'] }],
    notes: [expect.stringContaining('inferred')],
  });
  expect(described(button('Start', [100, 900, 500, 1000])).controls[0].inferred).toBeUndefined();
});

it('never shows what a password field holds', () => {
  const field = view('EditText', [100, 900, 900, 1000], {
    text: 'hunter2',
    password: true,
    clickable: true,
  });
  expect(JSON.stringify(described(field))).not.toContain('hunter2');
});

it('gives any tree unique keys, labels of its own, and no two taps in one place', () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc
      .tuple(
        fc.constantFrom('Button', 'TextView', 'EditText', 'ListView', 'LinearLayout', 'ImageView'),
        fc.tuple(fc.nat(1000), fc.nat(2300), fc.nat(600), fc.nat(300)),
        fc.record(
          {
            text: fc.constantFrom('OK', 'ok', '12', '商店', '💗'),
            id: fc.constantFrom('a', 'row_1'),
            clickable: fc.boolean(),
          },
          { requiredKeys: [] },
        ),
        fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('tree'), { maxLength: 5 })),
      )
      .map(([kind, [x, y, w, h], more, children]) =>
        view(kind, [x, y, x + w, y + h], more, ...children),
      ),
  }));
  const property = fc.property(fc.array(tree, { maxLength: 8 }), (views) => {
    const screen = described(...views);
    expectSound(screen, parseUiTree(dumpOf(views)));
    const taps = screen.controls
      .filter(({ actions }) => actions.includes('tap'))
      .map(({ bbox }) => centerOf(bbox));
    expect(taps.filter((a, at) => taps.slice(0, at).some((b) => distance(a, b) < 1))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it("tells rows of one title apart by their next words, so that neither takes the other's key", () => {
  const song = (artist, at) => {
    const y = 400 + 200 * at;
    const words = ['Harbor', artist].map((text, line) =>
      view('TextView', [40, y + 90 * line, 600, y + 80 + 90 * line], { text }),
    );
    return view(
      'LinearLayout',
      [0, y, 1080, y + 190],
      { clickable: true },
      ...words,
      button('', [900, y, 1060, y + 190], { id: 'menu' }),
    );
  };
  const keysFor = (artists) =>
    keysOf(described(view('ListView', [0, 300, 1080, 2200], {}, ...artists.map(song))));
  expect(keysFor(['Ann', 'Bo'])).toEqual([
    'harbor~ann',
    'harbor~ann/menu',
    'harbor~bo',
    'harbor~bo/menu',
  ]);
  expect(keysFor(['Bo'])).toEqual(['harbor', 'harbor/menu']);
});

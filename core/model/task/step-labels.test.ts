import fc from 'fast-check';
import { expect, it } from 'vitest';
import { assemble, NODE } from '../../../testing/assembly.ts';
import { stepLabels } from './step-labels.ts';

function labelsOf(links) {
  const nodes = Object.entries(links).map(([name, node]) => [name, { ...NODE, ...node }]);
  return Object.fromEntries(
    stepLabels(assemble({ entry: 'a', nodes: Object.fromEntries(nodes) }).task),
  );
}

it('numbers the main line, then branches breadth-first with on_timeout ahead', () => {
  const links = {
    a: { next: ['b', 'c'], on_timeout: 'd' },
    b: { next: ['a', 'e'] },
    c: { next: ['e', 'f'] },
    d: {},
    e: {},
    f: {},
    g: { next: ['a'] },
  };
  expect(labelsOf(links)).toEqual({
    a: '1',
    b: '2',
    d: '1.1',
    c: '1.2',
    e: '2.1',
    f: '1.2.1',
    g: '?',
  });
});

it('gives every node of any graph a label, and no number twice', () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
  const name = fc.constantFrom(...names);
  const node = fc.record({ next: fc.array(name, { maxLength: 3 }), on_timeout: fc.option(name) });
  const property = fc.property(
    fc.record(Object.fromEntries(names.map((n) => [n, node]))),
    (links) => {
      const labels = Object.values(labelsOf(links));
      const numbers = labels.filter((label) => label !== '?');
      expect(labels).toHaveLength(names.length);
      expect(new Set(numbers).size).toBe(numbers.length);
    },
  );
  fc.assert(property, { seed: 1 });
});

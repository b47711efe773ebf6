import { expect, it } from 'vitest';
import { NODE } from '../../../testing/assembly.ts';
import { viewTask } from './task-view.ts';

it('knows the nodes at which a subroutine returns', () => {
  const nodes = {
    Start: { ...NODE, next: ['Gift', 'End'], calls: ['Gift'] },
    Gift: { ...NODE, next: ['Gift', 'Close'] },
    Close: NODE,
    End: NODE,
  };
  const text = JSON.stringify({ entry: 'Start', nodes });
  const view = viewTask({ file: 't.json', text, fragments: [], fileProblems: [] });
  expect([...view.nodes.values()].filter(({ returns }) => returns)).toMatchObject([
    { name: 'Close' },
  ]);
});

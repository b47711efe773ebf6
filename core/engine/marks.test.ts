import { expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { ALWAYS, NONE, taskOf, text } from '../../testing/task-parts.ts';

async function marksOf(scene, node, more = {}) {
  const task = taskOf({ N: { action: NONE, ...node } }, { back_fallback: false, ...more });
  const { findings } = await play(phoneShowing(scene), task);
  expect(findings).toHaveLength(1);
  return findings[0].marks;
}

it('marks each member of a combination that has a place', async () => {
  const recognition = { type: 'and', all_of: [text('Error'), text('Retry')] };
  const finding = { message: 'An error' };
  expect(await marksOf(rows('Error', 'Retry'), { recognition, finding })).toEqual([
    { kind: 'found', box: [100, 100, 200, 140], label: 'Error' },
    { kind: 'found', box: [100, 200, 200, 240], label: 'Retry' },
  ]);
  expect(await marksOf(rows('Error'), { recognition: ALWAYS, finding })).toBeUndefined();
});

it("marks the ROI in the device's pixels, and the text that has strayed from it", async () => {
  const recognition = text('Buy', { roi: [250, 250, 400, 300] });
  expect(await marksOf(rows('Buy'), { recognition }, { screen: [500, 500] })).toEqual([
    { kind: 'searched', box: [500, 500, 800, 600], label: 'N' },
    { kind: 'found', box: [100, 100, 200, 140], label: 'Buy' },
  ]);
});

it('marks the nearest text only where it is near', async () => {
  const recognition = text('Continue', { match: 'fuzzy', threshold: 0.99 });
  expect(await marksOf(rows('Zzz', 'Contlnve'), { recognition })).toMatchObject([
    { kind: 'nearest', box: [100, 200, 200, 240] },
  ]);
  expect(await marksOf(rows('Zzz'), { recognition })).toBeUndefined();
});

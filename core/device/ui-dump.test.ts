import { expect, it, vi } from 'vitest';
import { abortable, unstoppable } from '../base/waiting.ts';
import { UiDumper } from './ui-dump.ts';

const xml = (name) => `<?xml?><hierarchy>${name}</hierarchy>`;

/** A phone that answers each dump only when the test says so. */
function slowPhone() {
  const asked = [];
  const text = (_, signal) =>
    abortable(new Promise((answer) => asked.push({ answer, signal })), signal);
  return { asked, ui: new UiDumper({ text }) };
}

it("a dump for evidence gives way to the run's, and takes its result", async () => {
  const { asked, ui } = slowPhone();
  const evidence = ui.dumpForEvidence(unstoppable());
  await vi.waitUntil(() => asked.length === 1);
  const urgent = ui.dump(unstoppable());
  await vi.waitUntil(() => asked.length === 2);
  expect(asked[0].signal.aborted).toBe(true);

  asked[1].answer(xml('new'));
  expect(await Promise.all([urgent, evidence])).toEqual([xml('new'), xml('new')]);
  expect(asked).toHaveLength(2);
});

it('takes one of its own where the dump that it shared is cancelled', async () => {
  const { asked, ui } = slowPhone();
  const run = new AbortController();
  ui.dump(run.signal).catch(() => {});
  const evidence = ui.dumpForEvidence(unstoppable());
  await vi.waitUntil(() => asked.length === 1);
  run.abort();
  await vi.waitUntil(() => asked.length === 2);
  asked[1].answer(xml('own'));
  expect(await evidence).toBe(xml('own'));
});

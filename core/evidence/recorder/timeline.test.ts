import { expect, it } from 'vitest';
import { recentFlow, Timeline } from './timeline.ts';

const action = (t, node = 'Buy') => ({
  t,
  time: `at ${t}`,
  event: 'action',
  node,
  type: 'click',
  result: { ok: true },
});

function timelineOf(events) {
  const timeline = new Timeline();
  for (const event of events) timeline.add(event);
  return timeline;
}

it("gives the window's events that a person would retell, with their age", () => {
  const timeline = timelineOf([action(999), action(1000), { t: 1500, event: 'miss', node: 'A' }]);
  const hit = { score: 0.9, center: [1, 2] };
  timeline.add(
    { t: 3640, time: 'then', event: 'popup_dismissed', name: 'Ad', ok: true, hit },
    'ad.png',
  );
  const entries = timeline.before(6000, 5000);
  expect(entries[0]).toMatchObject({ ago_s: 5, time: 'at 1000' });
  expect(recentFlow(entries)).toEqual([
    '-5.0s action node=Buy type=click ok=true',
    '-2.4s popup_dismissed name=Ad ok=true score=0.9 center=[1,2] evidence=ad.png',
  ]);
});

it('keeps the last 400 events, and retells the last 12', () => {
  const events = Array.from({ length: 450 }, (_, t) => action(t, `N${t}`));
  const entries = timelineOf(events).before(450, 60_000);
  expect([entries.length, entries[0].node]).toEqual([400, 'N50']);
  const flow = recentFlow(entries);
  expect([flow.length, flow[0]]).toEqual([12, expect.stringContaining('N438')]);
});

it('keeps a name with a line break on its line', () => {
  const entries = timelineOf([action(0, 'a\r\nb')]).before(0, 1);
  expect(recentFlow(entries)).toEqual([String.raw`-0.0s action node="a\r\nb" type=click ok=true`]);
});

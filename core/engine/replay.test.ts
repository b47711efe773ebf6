import { describe, expect, it } from 'vitest';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { NONE, see, taskOf, text } from '../../testing/task-parts.ts';

const at = (x, y) => [x, y, x + 100, y + 40];
const BUY = taskOf({ Buy: see('Buy') });

/** The cache after a run that saw `scene`. */
async function cacheOf(scene = { Buy: at(100, 100) }, task = BUY) {
  const replay = new Map();
  await play(phoneShowing(scene), task, { replay });
  return replay;
}

describe('the replay cache', () => {
  it('remembers a text, and next time reads only around it', async () => {
    const replay = await cacheOf();
    expect(replay.get('Buy')).toMatchObject({ center: [150, 120], screen: [1000, 1000] });

    const phone = phoneShowing({ Buy: at(110, 105) });
    const real = { ...phone.recognizer };
    const areas = [];
    phone.recognizer.recognize = (leaf, scene) => {
      areas.push(leaf.roi);
      return real.recognize(leaf, scene);
    };
    const run = await play(phone, BUY, { replay });
    expect(areas).toEqual([[50, 70, 250, 170]]);
    expect(run.steps[0].recognition.cache).toBe('hit');
    expect(run.node_stats.Buy.drift_count).toBe(0);
    expect(replay.get('Buy').center).toEqual([160, 125]);
  });

  it.each([
    [100, ['anchor_drift']],
    [101, []],
  ])('counts a drift of 100 px, and at a tolerance of %i finds %j', async (tolerance, found) => {
    const options = {
      replay: await cacheOf(),
      config: { engine: { drift_tolerance_px: tolerance } },
    };
    const run = await play(phoneShowing({ Buy: at(160, 180) }), BUY, options);
    expect(run.found).toEqual(found);
    expect(run.steps[0].recognition).toMatchObject({ cache: 'drift', prev_center: [150, 120] });
    expect(run.node_stats.Buy).toMatchObject({ drift_count: 1, drift_px: [100] });
  });

  it('shows both places of a drift, and only in the run that met it', async () => {
    const replay = await cacheOf();
    const scene = { Buy: at(400, 500) };
    const [finding] = (await play(phoneShowing(scene), BUY, { replay })).findings;
    expect(finding).toMatchObject({
      node: 'Buy',
      extra: { prev_center: [150, 120], new_center: [450, 520], drift_px: 500 },
      marks: [
        { kind: 'before', box: at(100, 100) },
        { kind: 'found', box: at(400, 500) },
      ],
    });
    expect((await play(phoneShowing(scene), BUY, { replay })).found).toEqual([]);
  });

  it('suspects, once, an anchor that keeps moving', async () => {
    const phone = phoneShowing({ Buy: at(100, 100) });
    for (const turn of [1, 2, 3]) phone.show({ Buy: at(100, 100 + turn * 200) }, turn * 1000 - 1);
    phone.show({ End: at(0, 0) }, 3500);
    const nodes = {
      Buy: see('Buy', { post_delay_ms: 1000, next: ['End', 'Buy'] }),
      End: see('End'),
    };
    const { findings } = await play(phone, taskOf(nodes), { replay: new Map() });
    expect(findings.filter(({ type }) => type !== 'anchor_drift')).toMatchObject([
      { type: 'anchor_rot_suspect', node: 'Buy', extra: { drift_px: [200, 200, 200] } },
    ]);
  });

  it.each([
    ['another screen size', { screen: [1000, 2000] }],
    ['another text', { expected: 'Sell' }],
    ['a place off the screen', { bbox: at(5000, 5000), center: [5050, 5020] }],
  ])('replaces an entry for %s, and calls it no drift', async (_, change) => {
    const replay = await cacheOf();
    Object.assign(replay.get('Buy'), change);
    const run = await play(phoneShowing({ Buy: at(400, 500) }), BUY, { replay });
    expect(run.found).toEqual([]);
    expect(run.steps[0].recognition.cache).toBeUndefined();
    expect(replay.get('Buy')).toMatchObject({ bbox: at(400, 500), screen: [1000, 1000] });
  });

  it('lets no similar text in the old place win over the right one', async () => {
    const task = taskOf({
      Level: { recognition: text('Level 12', { match: 'fuzzy' }), action: NONE },
    });
    const impostor = { 'Level 12b': at(100, 100) };
    expect((await play(phoneShowing(impostor), task)).status).toBe('completed');

    const replay = await cacheOf({ 'Level 12': at(100, 100) }, task);
    const run = await play(phoneShowing({ ...impostor, 'Level 12': at(400, 500) }), task, {
      replay,
    });
    expect(run.steps[0].recognition).toMatchObject({ text: 'Level 12', cache: 'drift' });
  });

  it('keeps each member of a combination apart, and none that has a ROI', async () => {
    const either = { type: 'or', any_of: [text('Absent'), text('Buy')] };
    const all_of = [text('Shop'), either, text('Gold', { roi: [0, 800, 1000, 1000] })];
    const task = taskOf({ N: { recognition: { type: 'and', all_of }, action: NONE } });
    const scene = { Shop: at(100, 100), Buy: at(100, 300), Gold: at(100, 900) };
    const replay = await cacheOf(scene, task);
    expect([...replay.keys()]).toEqual(['N#0', 'N#1#1']);

    const run = await play(phoneShowing({ ...scene, Buy: at(500, 300) }), task, { replay });
    expect(run.findings).toMatchObject([{ node: 'N', extra: { drift_px: 400 } }]);
  });
});

import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { GAME, rig } from '../../testing/agent-rig.ts';
import { readAs } from '../../testing/ocr-text.ts';
import { variants } from '../../testing/variants.ts';

const tap = (text) => ({ action: 'tap', target: { text } });

it.each(['stdio', ...variants('http')])(
  'over %s, an agent finds the crash behind "Buy", saves its way there, and replays that',
  async (transport) => {
    const { agent } = await rig({ transport, sim: 'bugs=crash' });
    const launch = await agent.call('launch_app', { package: GAME, restart: true });
    expect(launch).toMatchObject({ launch_state: 'COLD', total_time_ms: expect.any(Number) });

    const { steps } = await agent.call('act', {
      steps: [
        { action: 'wait', target: { text: 'Accept' } },
        tap('I have read the terms'),
        tap('Accept'),
        { action: 'type', target: { text: 'Tap to type' }, text: 'Mira' },
        tap('Confirm'),
        tap('Collect'),
        tap('Shop'),
      ],
    });
    expect(steps.slice(1).map(({ effect }) => effect)).toEqual([
      'selection_changed',
      'dialog_dismissed',
      'content_changed',
      'dialog_appeared',
      'dialog_dismissed',
      'navigation',
    ]);

    const shop = await agent.call('ui_describe');
    expect(shop).toMatchObject({
      source: 'pixels',
      title: expect.stringMatching(readAs('Night Market')),
    });
    const price = shop.controls.find(({ row }) => readAs('Glow Potion').test(row));
    expect(price).toMatchObject({ label: '100', label_source: 'ocr', inferred: true });
    const bought = await agent.call('act', {
      steps: [{ action: 'tap', target: { key: price.semantic_key } }, tap('Buy'), tap('Shop')],
    });
    expect(bought).toMatchObject({ crashes: [{ type: 'crash', package: GAME }], skipped: 1 });
    expect(existsSync(bought.crashes[0].report)).toBe(true);

    const saved = await agent.call('save_actions_as_task', { name: 'buy' });
    expect(saved).toMatchObject({ ok: true, unanchored: [] });

    // A planted bug strikes once, so the replay is on another simulator.
    const said = [];
    const result = await agent.call(
      'run_task',
      { name: 'buy', device_id: 'sim:bugs=crash,seed=2' },
      { onprogress: ({ message }) => said.push(message) },
    );
    expect(result).toMatchObject({ status: 'completed', findings: [{ type: 'crash' }] });
    expect(result.findings[0].message).toContain('NullPointerException');
    expect(said).toContain('At step_01');
  },
  120_000,
);

import { beforeEach, expect, it, vi } from 'vitest';
import { call } from '../../backend/client.ts';
import { useDevice } from '../../state/device.ts';
import { editValue, select, update } from '../../state/editing.ts';
import { NO_TASK, useEditor } from '../../state/editor.ts';
import { attempt } from '../../ui/attempt.ts';
import { wasJustPlayed } from '../just-played.ts';
import { acceptPick } from './picks.ts';

// The real editor, without the host and what needs a browser.
vi.mock('../../backend/client.ts', () => ({ call: vi.fn(async () => ({ name: 'gear' })) }));
vi.mock('../../state/preferences.ts', () => ({ usePreferences: { getState: () => ({}) } }));
vi.mock('../../ui/attempt.ts', () => ({ attempt: vi.fn() }));
vi.mock('../picture/viewer.ts', () => ({ viewer: { resume() {} } }));

const START = { recognition: { type: 'always' }, action: { type: 'none' } };
const TASK = JSON.stringify({ entry: 'Start', nodes: { Start: START } });
const BOX = [10, 10, 50, 50];

beforeEach(() => {
  vi.clearAllMocks();
  useDevice.setState({ id: 'phone', status: 'live' });
});

function open(file, text) {
  update({ ...NO_TASK, name: 'daily', file, text });
}

function pick(purpose, typed = '') {
  const option = { kind: 'template', png: new Uint8Array(), bbox: BOX, roi: BOX, warnings: [] };
  const asked = Promise.resolve({ label: 'Gear', options: [option] });
  const shot = { size: { width: 720, height: 1280 } };
  acceptPick({ shot, asked, chosen: 0, purpose, name: null, typed });
  return attempt.mock.lastCall[0];
}

const isJustPlayed = () => wasJustPlayed(useEditor.getState());

it.each(['tap', 'popup', 'bug'])('saves and taps nothing for a %s in a recipe', async (purpose) => {
  open('daily.recipe', 'tap "Shop"\n');
  await expect(pick(purpose)).rejects.toThrow('a recipe is changed in its text');
  expect(call).not.toHaveBeenCalled();
});

it.each([
  ['selected again', () => select(['Gear'])],
  ['changed', () => editValue(['nodes', 'Gear', 'recognition', 'threshold'], 0.5)],
])("expects a tapped step's anchor to be gone, until it is %s", async (_, change) => {
  open('daily.json', TASK);
  await pick('tap');
  expect(isJustPlayed()).toBe(true);
  change();
  expect(isJustPlayed()).toBe(false);
});

it('expects the anchor of a step that only waits to stay', async () => {
  open('daily.json', TASK);
  await pick('wait');
  expect(useEditor.getState().selection).toEqual(['See Gear']);
  expect(isJustPlayed()).toBe(false);
});

it('adds a tap and a typing step for a field, and fills in the field on the phone', async () => {
  open('daily.json', TASK);
  await pick('type', ' Mo ');
  expect(JSON.parse(useEditor.getState().text).nodes).toMatchObject({
    Gear: { action: { type: 'click' }, next: ['Type Mo'] },
    'Type Mo': { action: { type: 'input_text', params: { text: 'Mo' } } },
  });
  const sent = call.mock.calls.flatMap(([name, { event }]) =>
    name === 'mirror.input' ? event : [],
  );
  expect(sent).toMatchObject([{ kind: 'down' }, { kind: 'up' }, { kind: 'text', text: 'Mo' }]);
});

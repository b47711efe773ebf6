import { describe, expect, it } from 'vitest';
import { rows } from '../../testing/scripted-phone.ts';
import { phoneShowing, play } from '../../testing/scripted-run.ts';
import { act, ALWAYS, see, tap, taskOf, text } from '../../testing/task-parts.ts';

const TYPE = { type: 'input_text', params: { text: '${password}' } };

describe.each([
  ['plain', 'hunter22'],
  ['full of signs', 'hunter"2\\(.*'],
  ['long', `hunter${'0123456789'.repeat(9)}`],
])('a secret that is %s', (_kind, password) => {
  it.each([
    ['typed', { A: { recognition: ALWAYS, action: TYPE } }, {}],
    ['read back and tapped', { A: tap('${password}', { finding: { message: 'Shown' } }) }, {}],
    ['awaited in vain', { A: see('${password}?') }, {}],
    ['the nearest text of a miss', { A: see('hunter') }, {}],
    ['watched for', { A: see('X') }, { watchdogs: [text('${password}')] }],
    [
      'handed off',
      { A: { recognition: ALWAYS, action: { type: 'agent', text: 'Use ${password}' } } },
      {},
    ],
  ])('is in no event, nor in the replay cache, when %s', async (_, nodes, more) => {
    const replay = new Map();
    const task = taskOf(nodes, { params: { password }, ...more });
    const { events } = await play(phoneShowing(rows(password)), task, { replay });
    const written = JSON.stringify([events, [...replay]]);
    expect(written).toContain('***');
    expect(written).not.toMatch(/hunter(?:2|\\+"2|0)/);
  });
});

it('types the real values, and stars out all of one that holds another', async () => {
  const params = { user: 'ann', pin: 7, pwd: 'open', password: 'open sesame', has_pass: true };
  const typed = '${user} ${pin} ${password} ${has_pass}';
  const task = taskOf({ A: act('input_text', { text: typed }) }, { params });
  const run = await play(phoneShowing(rows('Login')), task);
  expect(run.inputs).toEqual(['type ann 7 open sesame true']);
  expect(run.steps[0].does).toBe('Type "ann *** *** true"');
});

it('leaves names, and numbers that a short secret happens to be in', async () => {
  const task = taskOf({ click: tap('Go') }, { params: { password: 'click', back_key: 1 } });
  const run = await play(phoneShowing(rows('Go')), task);
  expect(run.steps).toMatchObject([{ node: 'click', does: 'Tap "Go" at [150, 120]' }]);
});

import { expect, it } from 'vitest';
import { assemble, NODE } from '../../../testing/assembly.ts';

const OCR = { type: 'ocr', expected: 'Go' };
const SCENE = { type: 'scene', expected: 'lobby' };
const TAP = { type: 'click', target: 'recognized' };
const TAP_AT = { type: 'click', params: { x: 1, y: 2 } };
const LAUNCH = { type: 'custom', name: 'launch_app', params: { package: 'a.b' } };

function rulesFor(node, fields, name = 'A', fragments = []) {
  const task = {
    entry: name,
    watchdogs: [OCR],
    nodes: { [name]: { ...NODE, ...node } },
    ...fields,
  };
  return assemble(task, fragments)
    .lint.map(({ code }) => code)
    .join();
}

it.each([
  ['W001', { recognition: OCR, next: ['A'] }, {}],
  ['', { recognition: OCR, next: ['A'], on_timeout: 'A' }, {}],
  ['W002', {}, { on_finding: 'A' }],
  ['W002', {}, { watchdogs: [{ ...OCR, skip_to: 'A' }] }],
  ['', { finding: 'x' }, { on_finding: 'A', watchdogs: [] }],
  ['W003', { action: LAUNCH }, {}],
  ['', { action: LAUNCH }, { popups: [{ recognition: OCR, action: TAP }] }],
  ['W004', { recognition: OCR, action: TAP_AT }, {}],
  ['', { recognition: SCENE, action: TAP_AT }, {}],
  ['W005', {}, { watchdogs: [] }],
  ['W007', { recognition: { type: 'or', any_of: [SCENE] }, action: TAP }, {}],
  ['', { recognition: { type: 'or', any_of: [SCENE, OCR] }, action: TAP }, {}],
])('gives %j for %j in %j', (rules, node, fields) => {
  expect(rulesFor(node, fields)).toBe(rules);
});

it.each(['Close POPUP', '网络异常'])('gives W002 for the name %j', (name) => {
  expect(rulesFor({}, {}, name)).toBe('W002');
});

it('gives W006 for an include that nothing leads to', () => {
  const including = (node) =>
    rulesFor(node, { includes: ['f0.json'] }, 'A', [{ nodes: { B: NODE } }]);
  expect([including({}), including({ on_timeout: 'B' })]).toEqual(['W006', '']);
});

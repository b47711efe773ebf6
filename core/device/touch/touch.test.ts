import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasCorpus } from '../../../testing/corpus.ts';
import { deviceOutputs } from '../../../testing/device-output.ts';
import { ContactReader, parseInputEvent } from './contacts.ts';
import { StrokeCutter, touchOf } from './strokes.ts';
import { panelToDisplay, parseTouchscreens } from './touchscreens.ts';

const NODE = '/dev/input/event3';
const PANEL = { path: NODE, name: '', x: [0, 9999], y: [0, 19_999] };
const UPRIGHT = { naturalSize: { width: 1000, height: 2000 }, rotation: 0 };

function touchesIn(text, panel = PANEL, orientation = UPRIGHT) {
  const touches = [];
  const cutter = new StrokeCutter(
    [panel],
    () => (stroke) => touches.push(touchOf(stroke, orientation)),
  );
  for (const line of text.split('\n')) cutter.read(line);
  return touches;
}

function reportsIn(text) {
  const reader = new ContactReader();
  const events = text.split('\n').flatMap((line) => parseInputEvent(line) ?? []);
  return events.flatMap((event) => reader.read(event) ?? []);
}

/** One report, from codes and their values. */
function report(ms, events, node = NODE) {
  const hex = (value) => (value >>> 0).toString(16).padStart(8, '0');
  const line = ([code, value]) =>
    `[${(ms / 1000).toFixed(6).padStart(15)}] ${node}: EV_ABS  ${code}  ${value === 'UP' ? value : hex(value)}  \r\n`;
  return [...events, ['SYN_REPORT', 0]].map(line).join('');
}
const at = (x, y) => [
  ['ABS_MT_POSITION_X', x],
  ['ABS_MT_POSITION_Y', y],
];
const DOWN = ['ABS_MT_TRACKING_ID', 7];
const LIFT = ['ABS_MT_TRACKING_ID', -1];
const LISTED = ['SYN_MT_REPORT', 0];

describe.skipIf(!hasCorpus)('what real phones print', () => {
  it.each(deviceOutputs('getevent-lp'))('$name', ({ text, expected }) => {
    const screens = expected.touchscreens.map(({ path, name, x, y }) => ({ path, name, x, y }));
    expect(parseTouchscreens(text)).toEqual(screens);
  });

  it.each(deviceOutputs('getevent-lt'))('$name', ({ text, expected }) => {
    const reports = reportsIn(text);
    const contacts = [];
    const open = new Map();
    for (const { seconds, contacts: down } of reports) {
      for (const [id, contact] of open) {
        if (down.some((each) => each.id === id)) continue;
        contact.up = seconds;
        open.delete(id);
      }
      for (const { id, point } of down) {
        if (!open.has(id)) contacts.push(open.set(id, { down: seconds, start: point }).get(id));
        open.get(id).end = point;
      }
    }
    expect(reports).toHaveLength(expected.frames);
    expect(contacts).toEqual(expected.contacts);
  });

  it('makes a pinch and taps of them', () => {
    const textOf = (part) =>
      deviceOutputs('getevent-lt').find(({ name }) => name.includes(part)).text;
    const fine = { ...PANEL, x: [0, 143_999], y: [0, 319_999] };
    const phone = { naturalSize: { width: 1080, height: 2400 }, rotation: 0 };
    expect(touchesIn(textOf('protocol-b-two-fingers'), fine, phone)).toMatchObject([
      { type: 'multi_touch', down_point: [275, 1845], duration_ms: 894 },
      { type: 'tap', params: { x: 632, y: 1229 }, duration_ms: 79 },
      { type: 'tap', params: { x: 79, y: 2297 }, duration_ms: 45 },
    ]);
    const plain = { ...PANEL, x: [0, 1080], y: [0, 2400] };
    expect(touchesIn(textOf('protocol-a-tap'), plain, phone)).toMatchObject([
      { type: 'tap', params: { x: 515, y: 1035 }, duration_ms: 43 },
    ]);
  });
});

it('lists every direct panel, and leaves out a sensor with the same axes', () => {
  const device = (number, prop) =>
    `add device ${number}: /dev/input/event${number}\n  name: "n${number}"\n` +
    '    ABS (0003): ABS_MT_POSITION_X : value 0, min -5, max 90, fuzz 0\n' +
    `                ABS_MT_POSITION_Y : value 0, min 0, max 70, fuzz 0\n  input props:\n ${prop}\n`;
  const text =
    device(1, '<none>') + device(2, 'INPUT_PROP_DIRECT') + device(3, 'INPUT_PROP_DIRECT');
  expect(parseTouchscreens(text)).toEqual(
    [2, 3].map((n) => ({ path: `/dev/input/event${n}`, name: `n${n}`, x: [-5, 90], y: [0, 70] })),
  );
});

it('scales a panel that does not begin at 0, and turns it with the display', () => {
  const panel = { ...PANEL, x: [500, 10_500] };
  const turned = (rotation) => panelToDisplay([1500, 6000], panel, { ...UPRIGHT, rotation });
  expect([0, 1, 2, 3].map(turned)).toEqual([
    [100, 600],
    [600, 899],
    [899, 1399],
    [1399, 100],
  ]);
  expect(panelToDisplay([0, 30_000], panel, UPRIGHT)).toEqual([0, 1999]);
});

it('tells a tap, a long press and a swipe apart at their limits', () => {
  const stroke = (start, ms, strayed) =>
    report(start, [DOWN, ...at(1000, 1000)]) +
    report(start + 1, at(1000 + strayed * 10, 1000)) +
    report(start + 2, at(1000, 1000)) +
    report(start + ms, [LIFT]);
  const text = stroke(0, 499, 23) + stroke(1000, 500, 23) + stroke(2000, 600, 24);
  expect(touchesIn(text).map(({ type }) => type)).toEqual(['tap', 'long_press', 'swipe']);
});

it('passes over other devices, and mends a lost lift', () => {
  const text =
    report(0, [DOWN, ...at(10, 10)], '/dev/input/event9') +
    report(10, [DOWN, ...at(2000, 3000)]) +
    report(20, [['BTN_TOUCH', 'UP']]);
  expect(touchesIn(text)).toMatchObject([{ type: 'tap', down_point: [200, 300] }]);
});

it('keeps the fingers of protocol A apart when the first of them lifts', () => {
  const text =
    report(0, [...at(10, 10), LISTED, ...at(900, 900), LISTED]) +
    report(10, [...at(905, 905), LISTED]) +
    report(20, [...at(905, 905), ['ABS_MT_PRESSURE', 0], LISTED]);
  expect(reportsIn(text).map(({ contacts }) => contacts.map(({ id }) => id))).toEqual([
    [0, 1],
    [1],
    [],
  ]);
});

it('reads back any play of fingers, in either protocol, among noise', () => {
  // Few values, so that an axis often repeats and protocol B leaves it out.
  const value = fc.constantFrom(0, 40, 5000, 9999);
  const hand = fc.array(fc.option(fc.tuple(value, value), { freq: 2 }), {
    minLength: 3,
    maxLength: 3,
  });
  const noise = fc.string().map((text) => `${text}\n`);

  const property = fc.property(fc.array(hand, { maxLength: 30 }), noise, (hands, junk) => {
    const sent = new Map();
    const changed =
      (slot) =>
      ([code, raw]) =>
        sent.get(slot + code) !== raw && sent.set(slot + code, raw);
    const inB = (fingers, step) =>
      fingers.flatMap((point, slot) => {
        const was = hands[step - 1]?.[slot];
        if (!point) return was ? [['ABS_MT_SLOT', slot], LIFT] : [];
        return [
          ['ABS_MT_SLOT', slot],
          ...(was ? [] : [DOWN]),
          ...at(...point).filter(changed(slot)),
        ];
      });
    const inA = (fingers) => [
      ...fingers.flatMap((point) => (point ? [...at(...point), LISTED] : [])),
      ...(fingers.some(Boolean) ? [] : [LISTED]),
    ];
    const [b, a] = [inB, inA].map((encode) =>
      hands.map((fingers, step) => report(step * 8, encode(fingers, step))).join(junk),
    );

    const contacts = hands.map((fingers) =>
      fingers.flatMap((point, id) => (point ? [{ id, point }] : [])),
    );
    const points = (each) => each.map(({ point }) => String(point)).sort();
    expect(reportsIn(b).map((each) => each.contacts)).toEqual(contacts);
    expect(reportsIn(a).map((each) => points(each.contacts))).toEqual(contacts.map(points));
    const lifts = contacts.filter((each, step) => each.length === 0 && contacts[step - 1]?.length);
    expect([touchesIn(b).length, touchesIn(a).length]).toEqual([lifts.length, lifts.length]);
  });
  fc.assert(property, { seed: 1 });
});

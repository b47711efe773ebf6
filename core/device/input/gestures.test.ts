import { describe, expect, it } from 'vitest';
import { Listeners } from '../../base/listeners.ts';
import { unstoppable } from '../../base/waiting.ts';
import { gestureFrames, swipeFrames } from './gestures.ts';
import { ScrcpyInput } from './scrcpy-input.ts';
import { UNSCALED } from '../../model/geometry.ts';

const brief = (frames) =>
  frames.map(({ delay_ms, pointers }) =>
    [delay_ms, ...pointers.map(({ x, y }) => `${x},${y}`)].join(' '),
  );

it('holds a press, and spreads a swipe over its duration', () => {
  expect(brief(swipeFrames([5, 6], [5, 6], 800))).toEqual(['0 5,6', '800 5,6']);
  expect(brief(swipeFrames([0, 9], [30, 0], 48))).toEqual([
    '0 0,9',
    '16 10,6',
    '16 20,3',
    '16 30,0',
  ]);
});

it('pinches in steps + 1 frames and an empty one, with a gap as half the distance', () => {
  const pinch = { cx: 50, cy: 100, start_gap: 10, end_gap: 30, steps: 2, frame_delay_ms: 7 };
  expect(brief(gestureFrames({ pinch }, UNSCALED))).toEqual([
    '0 50,90 50,110',
    '7 50,80 50,120',
    '7 50,70 50,130',
    '7',
  ]);
});

it('turns two fingers clockwise on a circle, however the screen is stretched', () => {
  const rotate = { cx: 50, cy: 50, gap: 20, degrees: 90, steps: 2, frame_delay_ms: 7 };
  expect(brief(gestureFrames({ rotate }, { x: 1, y: 2 }))).toEqual([
    '0 50,80 50,120',
    '7 64,86 36,114',
    '7 70,100 30,100',
    '7',
  ]);
});

it('drags two fingers side by side', () => {
  const drag = { x1: 50, y1: 90, x2: 60, y2: 10, gap: 5, steps: 1, frame_delay_ms: 7 };
  expect(brief(gestureFrames({ two_finger_drag: drag }, UNSCALED))).toEqual([
    '0 45,90 55,90',
    '7 55,10 65,10',
    '7',
  ]);
});

it('lifts, moves and presses in that order, in video pixels, and leaves no finger down', async () => {
  const sent = [];
  const session = {
    videoSize: { width: 50, height: 100 },
    packets: { add: () => () => {} },
    send: ({ phase, finger, point }) => sent.push(`${phase} ${finger} ${point.join()}`),
  };
  const frames = [
    {
      delay_ms: 0,
      pointers: [
        { id: 0, x: 2, y: 4 },
        { id: 1, x: 6, y: 8 },
      ],
    },
    {
      delay_ms: 0,
      pointers: [
        { id: 2, x: 100, y: -5 },
        { id: 1, x: 10, y: 8 },
      ],
    },
  ];
  await new ScrcpyInput(session, { width: 100, height: 400 }).gesture(frames, unstoppable());
  expect(sent).toEqual([
    'down 0 1,1',
    'down 1 3,2',
    'up 0 1,1',
    'move 1 5,2',
    'down 2 49,0',
    'up 2 49,0',
    'up 1 5,2',
  ]);
});

describe('when the display turns', () => {
  function upright() {
    const sent = [];
    const display = { width: 100, height: 400 };
    const session = {
      videoSize: display,
      isOpen: true,
      packets: new Listeners(),
      send: ({ phase, finger, point }) => sent.push(`${phase} ${finger} ${point.join()}`),
    };
    const turn = () => {
      sent.length = 0;
      session.videoSize = { width: 400, height: 100 };
      session.packets.emit({ kind: 'config', size: session.videoSize });
    };
    return { sent, turn, input: () => new ScrcpyInput(session, display) };
  }

  it("lifts each finger's last tap again", async () => {
    const { sent, turn, input } = upright();
    for (const pointer of [
      { id: 0, x: 10, y: 10 },
      { id: 0, x: 50, y: 50 },
      { id: 1, x: 70, y: 70 },
    ]) {
      await input().gesture([{ delay_ms: 0, pointers: [pointer] }], unstoppable());
    }
    turn();
    expect(sent).toEqual(['up 0 50,50', 'up 1 70,70']);
  });

  it('lifts a finger where it came down, although that is now off the screen', () => {
    const { sent, turn, input } = upright();
    const finger = input();
    finger.touch('down', [50, 350]);
    turn();
    finger.touch('up', [50, 350]);
    expect(sent).toEqual(['up 0 50,350']);
  });
});

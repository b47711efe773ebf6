import { expect, it } from 'vitest';
import { mayQuit } from './quitting.ts';

const tapping = (label, question) => {
  const screen = { dialog: true, controls: [{ label: question }, { label }] };
  return mayQuit({ kind: 'tap', point: [0, 0] }, { label }, screen);
};

it('expects an app to close only where it was asked to', () => {
  expect([
    tapping('Leave', 'Sure?'),
    tapping('OK', 'Quit the game?'),
    tapping('确定', '退出游戏？'),
  ]).toEqual([true, true, true]);
  expect([tapping('Stay', 'Quit the game?'), tapping('Continue', 'Victory')]).toEqual([
    false,
    false,
  ]);
});

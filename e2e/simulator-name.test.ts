import { expect, it } from 'vitest';
import { namesFiles } from '../core/commands/devices/simulator-name.ts';
import { OPTION_NAMES } from '../simulator/options.ts';

it("knows which of the simulator's options name a file", () => {
  expect(OPTION_NAMES.filter((name) => namesFiles(`${name}=1`))).toEqual(['replay', 'log']);
});

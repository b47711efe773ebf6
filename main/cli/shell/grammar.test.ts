import { expect, it } from 'vitest';
import { complete, parseLine } from './grammar.ts';

const commands = [
  'device list',
  'task run <task> [--param K=V]',
  'task resume <task> <node>',
  'action <phrase...>',
].map((usage) => ({ usage }));
const namesFor = (slot) => (slot === 'task' ? ['smoke', 'daily mail'] : []);

it.each([
  ['DEVICES List', []],
  ['task resume "daily mail" \'Open it\'', ['daily mail', 'Open it']],
  ['action type "a"  b', ['type "a"  b']],
  ['tap Shop', undefined],
])('splits %s', (line, args) => {
  expect(parseLine(line, commands)?.args).toEqual(args);
});

it('takes parameters from anywhere after the command, in quotes or not', () => {
  const line = `task run --param a=1 note --param title="Buy oil" --param 'b=x y'`;
  expect(parseLine(line, commands)).toMatchObject({
    args: ['note'],
    params: ['a=1', 'title=Buy oil', 'b=x y'],
  });
});

it('names the near miss, or the usage', () => {
  expect(() => parseLine('task rnu smoke', commands)).toThrow('Did you mean "task run"?');
  expect(() => parseLine('task run daily mail', commands)).toThrow('Write "task run <task> [');
});

it.each([
  ['ta', ['task ']],
  ['task r', ['run ', 'resume ']],
  ['task run ', ['smoke ', '"daily mail" ']],
  ['task run "daily m', ['"daily mail" ']],
])('completes %s', (line, choices) => {
  expect(complete(line, commands, namesFor)[0]).toEqual(choices);
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { shapes } from '../shell/command-shapes.ts';
import { assertSendable, DEFAULT_RULES } from './request-guard.ts';

const rulesWith = (policy) => ({
  ...DEFAULT_RULES,
  policy: { lists: [], dataWays: [], ...policy },
});
const sending =
  (line, rules = DEFAULT_RULES) =>
  () =>
    assertSendable({ via: 'service', request: `exec:${line}` }, rules);

const STOP = shapes.forceStop('com.example').line;
const readingAs = (through) =>
  shapes.readData({ through, app: 'com.example' }, 9, '/data/data/com.example/a').line;

it('lets a listed command through, and nothing that is added to it', () => {
  expect(sending(STOP)).not.toThrow();
  const additions = fc.string({
    unit: fc.constantFrom(';', '|', '&', '$(id)', '`id`', '\n', '>', " 'id'"),
    minLength: 1,
  });
  const property = fc.property(additions, fc.nat(STOP.length), (added, at) => {
    expect(sending(STOP.slice(0, at) + added + STOP.slice(at))).toThrow(
      'is not among the commands',
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it.each([
  "'sh' '-c' 'id'",
  "'rm' '-f' '/sdcard/a'",
  "'settings' 'put' 'secure' 'adb_enabled' '0'",
  'am force-stop com.example',
])('refuses %s', (line) => expect(sending(line)).toThrow('is not among the commands'));

it('holds a listed command to the policy, and to a dry run', () => {
  const lists = [{ packages: ['org.*'], source: 'the settings' }];
  expect(sending(STOP, rulesWith({ lists }))).toThrow('com.example is not allowed');
  expect(sending(STOP, { ...DEFAULT_RULES, isDryRun: true })).toThrow('A dry run');

  const runAs = rulesWith({ dataWays: ['run_as'] });
  expect(sending(readingAs('run-as'))).toThrow('run_as is off');
  expect(sending(readingAs('run-as'), runAs)).not.toThrow();
  expect(sending(readingAs('su -c'), runAs)).toThrow('su is off');
  expect(sending(readingAs('su 0'), rulesWith({ lists, dataWays: ['su'] }))).toThrow(
    'is not allowed',
  );
});

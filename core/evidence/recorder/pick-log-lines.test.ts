import fc from 'fast-check';
import { expect, it } from 'vitest';
import { configSchema } from '../../model/config.ts';
import { pickLogLines } from './pick-log-lines.ts';

const rulesOf = (logcat_evidence = {}) =>
  configSchema.parse({ findings: { logcat_evidence } }).findings.logcat_evidence;
const entry = (level, tag, message) => ({
  level,
  tag,
  message,
  line: `${level} ${tag}: ${message}`,
});
const many = (count, level, tag) =>
  Array.from({ length: count }, (_, index) => entry(level, tag, `m${index}`));
const countOf = (lines, tag) => lines.filter((line) => line.includes(` ${tag}:`)).length;

it("keeps a crash and the game's own lines from under a flood of newer warnings", () => {
  const old = [
    entry('E', 'AndroidRuntime', 'FATAL EXCEPTION: main'),
    entry('D', 'Shop', 'bought'),
    entry('I', 'Unity', '[mygame] hi'),
  ];
  const rules = rulesOf({ business_tags: ['Sh*', '[mygame]'] });
  const lines = pickLogLines([...old, ...many(1000, 'W', 'Other')], 10, rules);
  expect(lines.slice(0, 3)).toEqual(old.map(({ line }) => line));
  expect(lines.at(-1)).toBe('W Other: m999');
});

it('gives each tag its quota, less to noisy ones, and the rest to lower levels', () => {
  const log = [
    ...many(500, 'I', 'Calm'),
    ...many(500, 'W', 'App'),
    ...many(500, 'E', 'Codec2Client'),
  ];
  const lines = pickLogLines(log, 300, rulesOf());
  expect(['App', 'Codec2Client', 'Calm'].map((tag) => countOf(lines, tag))).toEqual([60, 15, 225]);
  expect(countOf(pickLogLines(log, 40, rulesOf()), 'App')).toBe(8);
  expect(countOf(pickLogLines(log, 300, rulesOf({ tag_quota: 0 })), 'App')).toBe(300);
});

it('keeps three copies of a repeated warning', () => {
  const repeats = Array.from({ length: 50 }, () => entry('W', 'App', 'again'));
  expect(
    countOf(pickLogLines([...many(500, 'I', 'Calm'), ...repeats], 300, rulesOf()), 'App'),
  ).toBe(3);
});

it("keeps the top of the finding's own stack, which newest-first would lose", () => {
  const stack = many(100, 'E', 'AndroidRuntime');
  expect(pickLogLines(stack, 40, rulesOf(), [stack[0].line])[0]).toBe(stack[0].line);
});

it('fills its budget exactly, in the original order', () => {
  const kinds = fc.array(
    fc.tuple(fc.constantFrom('D', 'I', 'W', 'E'), fc.constantFrom('A', 'libc', '[mygame]')),
    { maxLength: 80, size: 'max' },
  );
  for (const [list, budget] of fc.sample(fc.tuple(kinds, fc.integer({ min: 1, max: 60 })), {
    seed: 1,
  })) {
    const log = list.map(([level, tag], index) => ({ ...entry(level, tag, 'same'), line: index }));
    const lines = pickLogLines(log, budget, rulesOf());
    expect(lines).toHaveLength(Math.min(budget, log.length));
    expect(lines).toEqual(lines.toSorted((a, b) => a - b));
  }
});

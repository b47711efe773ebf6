import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { fuzzErrors, fuzzGrowth } from '../bench/fuzz/fuzzer.ts';
import { seedsOf } from '../bench/fuzz/target.ts';
import { allTargets } from '../bench/fuzz/targets.ts';
import { EXIT_MARK } from '../core/device/shell/shell-line.ts';
import { see, taskOf } from '../testing/task-parts.ts';

const folder = mkdtempSync(join(tmpdir(), 'playproof-fuzz-'));
afterAll(() => rmSync(folder, { recursive: true }));
const targets = await allTargets(folder);

const targetNamed = (name) => targets.find((target) => target.name === name);
const read = async (name, input) => targetNamed(name).read(seedsOf(input)[0]);

it.each(targets)('$name takes its seeds, and survives edits of them', async (target) => {
  const seedsRead = [];
  for (const seed of target.seeds) seedsRead.push(await target.read(seed));
  expect(seedsRead).not.toContain(false);

  const { failure } = await fuzzErrors(target, { seed: 1, runs: 25 });
  expect(failure && `${failure.reason}\n${failure.input.toString()}`).toBeUndefined();
});

describe('the fuzzer', () => {
  it('finds an error that only a changed structure brings out', async () => {
    const readName = (input) => {
      const text = input.toString();
      return text.includes('"name": null') && JSON.parse(text).name.length > 0;
    };
    const target = { name: 'planted', seeds: seedsOf({ name: 'a' }), read: readName };
    const { failure } = await fuzzErrors(target, { seed: 1, runs: 2000 });
    expect(failure.reason).toMatch(/^TypeError/);
  });

  it('finds a cost that grows with the square of a run of spaces', async () => {
    // Real time would make the finding depend on the machine's load.
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => now);
    vi.spyOn(process, 'cpuUsage').mockReturnValue({ user: Infinity, system: 0 });
    onTestFinished(() => vi.restoreAllMocks());
    const backtrack = (input) => {
      for (const [spaces] of input.toString().matchAll(/\s+/g)) now += (spaces.length / 1000) ** 2;
      return true;
    };
    const target = { name: 'planted', seeds: seedsOf('a b'), read: backtrack };
    const { failure } = await fuzzGrowth(target, { seed: 1, runs: 200 });
    expect(failure.input.toString()).toMatch(/\s{2000}/);
  });
});

describe('what it has found', () => {
  it.each([
    ['task in the editor', taskOf({ A: see('A') }, { entry: {} }), false],
    ['MaaFramework import', { A: { next: [{}], recognition: [{}], action: [{}] } }, true],
    ['config.yaml', 'templates: { dir: "${constructor}" }', false],
  ])('%s reads %j', async (name, input, isAccepted) => {
    expect(await read(name, input)).toBe(isAccepted);
  });

  it.each(['', '\n', 'x\n'])('an answer whose exit code is %j broke off', async (code) => {
    await expect(read('shell framing', `text${EXIT_MARK}${code}`)).rejects.toThrow('broke off');
  });

  it('a path with half a surrogate pair is linked to', async () => {
    const [seed] = targetNamed('suite.json').seeds;
    const suite = JSON.parse(seed);
    suite.cases[0].report_html_path = '\ud800';
    expect(await read('suite.json', suite)).toBe(true);
  });

  it('a suite whose start is no time is refused, as its length would be no number', async () => {
    const suite = JSON.parse(targetNamed('suite.json').seeds[0]);
    expect(await read('suite.json', { ...suite, started_at: 'soon' })).toBe(false);
  });

  it('a report with a step beyond any date opens', async () => {
    const report = JSON.parse(targetNamed('report.json').seeds[0]);
    report.steps[0].t = Number.MAX_SAFE_INTEGER;
    expect(await read('report.json', report)).toBe(true);
  });

  // At a cost that grows with its square, each of these would outlast the test.
  const long = (part) => part.repeat(1_000_000 / part.length);
  it.each([
    ['dumpsys', 'blank lines', long('\n')],
    ['dumpsys', 'unfinished windows', long('mCurrentFocus=Window{1 u0 mFocusedApp=')],
    ['dumpsys', 'unfinished activities', `mFocusedApp=${long('ActivityRecord{')}`],
    ['getevent -lp', 'blank lines', long('\n')],
    ['device list', 'a stray carriage return', `${long('a device ')}\r.`],
    [
      'task in the editor',
      'digits that are no number',
      taskOf({ A: see('A') }, { screen: [`${long('1')}x`, 1] }),
    ],
  ])('%s gets through %s', async (name, _, input) => {
    expect(await read(name, input)).toBe(name === 'device list');
  });

  it('a failed dump of one long line is reported', async () => {
    await expect(read('UI dump', long('a'))).rejects.toThrow('The UI dump failed');
  });

  it('a recipe of long lines of quotes is read', async () => {
    expect(await read('recipe', `text_sweep ${'"a" '.repeat(2400)}\n`.repeat(100))).toBe(false);
  });
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { UsageError } from './errors.ts';
import { parseOptions } from './options.ts';

it('reads every option', () => {
  const text =
    'replay=我的 游戏/a=b.json,bugs=crash+anr,faults=locked,profile=phone,size=1280x720,lang=zh,' +
    'seed=7,log=t.jsonl,serial=adb-X1 (2)._tcp,video=888x1920,start=launcher';
  expect(parseOptions(text)).toMatchObject({
    replay: '我的 游戏/a=b.json',
    bugs: ['crash', 'anr'],
    faults: ['locked'],
    profile: { videoLatencyMs: 80 },
    size: { width: 1280, height: 720 },
    language: 'zh',
    seed: 7,
    log: 't.jsonl',
    serial: 'adb-X1 (2)._tcp',
    video: { width: 888, height: 1920 },
    start: 'launcher',
  });
});

it.each([
  ['colour=red', /option "colour".*replay, bugs, faults/],
  ['faults=locked+wet', /fault "wet".*no-scrcpy/],
  ['profile=tablet', /use one of: phone/],
  ['size=big', /size=720x1280/],
  ['size=9000x9000', /128 to 4096/],
  ['video=887x1920', /even/],
  ['seed=-1', /whole number/],
  ['log', /log=VALUE/],
  ['bugs=crash,bugs=anr', /twice/],
  ['serial=a\tb', /printable/],
])('refuses %s', (text, message) => {
  expect(() => parseOptions(text)).toThrow(message);
});

it('fails only with a usage error', () => {
  const key = fc.constantFrom('bugs', 'size', 'seed', 'lang', 'video', '__proto__', '');
  const options = fc.array(fc.tuple(key, fc.string()).map((pair) => pair.join('=')));
  const outcome = (text) => {
    try {
      return parseOptions(text).serial === 'sim-0001';
    } catch (error) {
      return error instanceof UsageError;
    }
  };
  const property = fc.property(options, (pairs) => {
    expect(outcome(pairs.join(','))).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

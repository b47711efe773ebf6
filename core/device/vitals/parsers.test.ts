import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasCorpus } from '../../../testing/corpus.ts';
import { deviceOutputs } from '../../../testing/device-output.ts';
import {
  gameLayers,
  parseBatteryCelsius,
  parseLayers,
  parseMainPid,
  parsePresentTimes,
  parseProcessTimes,
  parsePssKb,
  parseThermalCelsius,
} from './parsers.ts';

const withBothLineEnds = (kind) =>
  deviceOutputs(kind).flatMap((output) => [
    output,
    { ...output, name: `${output.name} with CRLF`, text: output.text.replace(/\r?\n/g, '\r\n') },
  ]);

describe.skipIf(!hasCorpus)('what real phones printed', () => {
  it.each(withBothLineEnds('surfaceflinger-list'))('$name', ({ text, expected }) => {
    const layers = parseLayers(text);
    expect(layers).toEqual(expected.layers);
    const [, app] = /([\w.]+)\//.exec(text);
    expect(gameLayers(layers, app)).toEqual(expected.gameLayer ? [expected.gameLayer] : []);
  });

  it.each(withBothLineEnds('surfaceflinger-latency'))('$name', ({ text, expected }) => {
    const times = parsePresentTimes(text);
    expect(times).toHaveLength(expected.frames);
    const fps = times.length > 1 ? (1000 * (times.length - 1)) / (times.at(-1) - times[0]) : null;
    expect(fps && Number(fps.toFixed(2))).toBe(expected.fps);
  });

  it.each(withBothLineEnds('dumpsys-meminfo'))('$name', ({ text, expected }) => {
    expect(parsePssKb(text)).toBe(expected.totalPssKb);
  });

  it.each(withBothLineEnds('dumpsys-battery'))('$name', ({ text, expected }) => {
    expect(parseBatteryCelsius(text)).toBe(expected.temperatureC);
  });

  it.each(withBothLineEnds('dumpsys-thermalservice'))('$name', ({ text, expected }) => {
    expect(parseThermalCelsius(text)).toBe(expected.current.find(({ type }) => type === 2).value);
  });
});

it("finds a surface as Android 11 names it, and not a longer package's", () => {
  const own = 'SurfaceView - com.game/.Main#0';
  const others = [`Background for -${own}`, 'SurfaceView[com.game.lite/.Main](BLAST)#1'];
  expect(gameLayers([...others, own], 'com.game')).toEqual([own]);
});

it('takes a virtual battery, a dead process and a zombie for no reading', () => {
  expect(parseBatteryCelsius('  present: false\n  temperature: 250\n')).toBeNull();
  expect(parseBatteryCelsius('  present: true\n  temperature: 0\n')).toBeNull();
  expect(parsePssKb('   TOTAL PSS:        0')).toBeNull();
  expect(parseProcessTimes(`9.00 9.00\n7 (game) Z ${'1 '.repeat(40)}`)).toBeNull();
});

it('reads CPU time whatever the process calls itself', () => {
  const name = fc.string({ unit: fc.constantFrom('a', ' ', '(', ')', 'S', '1'), maxLength: 15 });
  const property = fc.property(name, fc.nat(), fc.nat(), (comm, user, system) => {
    const stat = `7 (${comm}) S 1 1 0 0 -1 0 0 0 0 0 ${user} ${system} 5 5 20 0 9 0 4000 99 99`;
    const times = parseProcessTimes(`100.50 700.00\n${stat}\n16666666\n1\t2\t3\n`);
    expect(times).toEqual({ ageMs: 60_500, cpuMs: (user + system) * 10 });
  });
  fc.assert(property, { seed: 1 });
});

it('makes of any text a finite figure that is not 0, or nothing', () => {
  const pieces = ['TOTAL PSS: ', 'temperature: ', 'Current temperatures from HAL:\n\t', '{mValue='];
  const more = [', mType=2', 'NaN', '0', '37', '9223372036854775807', '-', '.', ' ', '\t', '\n'];
  const texts = fc.string({ unit: fc.constantFrom(...pieces, ...more), size: 'medium' });
  const parsers = [parsePssKb, parseBatteryCelsius, parseThermalCelsius];
  const property = fc.property(texts, (text) => {
    const figures = [...parsers.map((parse) => parse(text)), ...parsePresentTimes(text)];
    const isSound = (figure) => figure === null || (Number.isFinite(figure) && figure !== 0);
    expect(figures.filter((figure) => !isSound(figure))).toEqual([]);
    expect(parseMainPid(text)).not.toBeNaN();
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

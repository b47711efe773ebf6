import { expect, it } from 'vitest';
import { renderSuiteJunit } from '../../../core/evidence/suite/suite-junit.ts';
import { playSuite } from '../../../testing/scripted-suite.ts';
import { exitCodeOfSuite } from './suite.ts';

it.each([
  [[], 'error', 0, '0 0 0'],
  [['fail'], 'error', 0, '0 0 0'],
  [['fail', 'fail'], 'none', 1, '1 0 0'],
  [['astray', 'astray'], 'error', 1, '1 0 0'],
  [['crash'], 'error', 1, '1 0 0'],
  [['crash'], 'none', 0, '0 0 0'],
  [['crash-and-complete'], 'critical', 1, '1 0 0'],
  [['agent'], 'error', 4, '0 0 1'],
  [['agent', 'fail', 'fail'], 'error', 1, '1 0 1'],
  [['lost'], 'error', 3, '0 1 2'],
  [['hiccup'], 'error', 0, '0 0 0'],
  [['ok', 'stop'], 'error', 130, '0 0 2'],
])('%j with --fail-on %s exits with %i, and JUnit agrees', async (fates, failOn, code, counts) => {
  const result = await playSuite(fates, { cases: ['a', 'a', 'c'] });
  const xml = renderSuiteJunit(result, failOn);
  expect(exitCodeOfSuite(result, failOn)).toBe(code);
  expect(/failures="(\d)" errors="(\d)" skipped="(\d)"/.exec(xml).slice(1).join(' ')).toBe(counts);
  expect(xml.match(/(?<=<testcase name=")[^"]+/g)).toEqual(['a', 'a (2)', 'c']);
  expect(xml).not.toContain('hunter22');
});

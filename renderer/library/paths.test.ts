import { expect, it } from 'vitest';
import { fileLabel, fileNameOf, unquoted } from './paths.ts';

it.each([
  ['/game/tasks/common/boot.json', '/game/tasks/daily.json'],
  ['C:\\game\\tasks\\common\\boot.json', 'C:\\game\\tasks\\daily.json'],
])('names %s as a task includes it', (file, task) => {
  expect([fileLabel(file, task), fileNameOf(file)]).toEqual(['common/boot.json', 'boot.json']);
});

it('takes a path as Explorer copies it', () => {
  expect(unquoted(' "C:\\My game" ')).toBe('C:\\My game');
});

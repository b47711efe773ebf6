import { readdirSync, readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { installedPath } from '../core/base/installation.ts';
import { commandsPage, toolsPage } from '../scripts/reference/commands.ts';
import { licencesPage } from '../scripts/reference/licences.ts';
import { editorSchemas } from '../scripts/reference/schemas.ts';
import { taskFormatPage } from '../scripts/reference/task-format.ts';

// `npm run generate` writes these files anew.

const schemas = editorSchemas();

it.each([
  ['docs/reference/task-format.md', taskFormatPage],
  ['docs/reference/commands.md', commandsPage],
  ['docs/reference/tools.md', toolsPage],
  ['docs/reference/packages.md', licencesPage],
  ...Object.entries(schemas).map(([name, schema]) => [
    `schemas/${name}`,
    () => `${JSON.stringify(schema)}\n`,
  ]),
])('%s is current', async (file, render) => {
  await expect(render()).toMatchFileSnapshot(installedPath(file));
});

describe("an editor's schema", () => {
  const checkerOf = (name) =>
    new Ajv({ strict: false, inlineRefs: false }).compile(schemas[`${name}.schema.json`]);
  const read = (...path) => readFileSync(installedPath(...path), 'utf8');

  it('takes every demo task, and no misspelt field or wrong value', () => {
    const isTask = checkerOf('task');
    const files = readdirSync(installedPath('task_definitions')).filter((name) =>
      name.endsWith('.json'),
    );
    expect(files.filter((name) => !isTask(JSON.parse(read('task_definitions', name))))).toEqual([]);
    const smoke = JSON.parse(read('task_definitions', 'smoke.json'));
    expect(
      [{ watchdog: [] }, { max_steps: 'many' }].map((more) => isTask({ ...smoke, ...more })),
    ).toEqual([false, false]);
  });

  it('takes the demo suite and the example config', () => {
    expect(checkerOf('suite')(JSON.parse(read('task_definitions/suites/lobby.json')))).toBe(true);
    expect(checkerOf('config')(parse(read('config.yaml.example')))).toBe(true);
  });
});

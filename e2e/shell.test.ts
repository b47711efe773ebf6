import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { NODE } from '../testing/assembly.ts';
import { startCli } from '../testing/cli.ts';
import { filesUnder, scratchFolder } from '../testing/scratch.ts';

function type(project, lines, ...flags) {
  const { child, exit } = startCli([
    'shell',
    '--project',
    project,
    '--out',
    join(project, 'out'),
    ...flags,
  ]);
  child.stdin.end(lines.join('\n'));
  return exit;
}

it('records phrases as a task that then plays, and traces them', async () => {
  const project = scratchFolder({
    'task_definitions/boot.json': { entry: 'A', nodes: { A: NODE } },
  });
  const lines = [
    'agent select sim',
    'do wait_for "I have read the terms"',
    'record on',
    'debug on',
    'tap I have read the terms',
    'debug off',
    'CLICK Accept',
    '在Tap to type输入小明',
    'task save terms',
    'agent select sim:seed=2',
    'task run terms',
    'task save boot',
    'yes',
  ];
  const { code, stderr } = await type(project, lines);
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/Saved "terms"[^]*step_04[^]*"boot"\? A script cannot/),
  ]);

  const { nodes } = JSON.parse(readFileSync(join(project, 'task_definitions/terms.json'), 'utf8'));
  expect(Object.values(nodes).map(({ recognition }) => recognition.type)).toEqual([
    'ocr',
    'ocr',
    'ocr',
    'always',
  ]);
  const reports = filesUnder(join(project, 'out'), /^report\.json$/).map((file) =>
    JSON.parse(readFileSync(file, 'utf8')),
  );
  expect(reports.map(({ status }) => status)).toEqual(['completed', 'completed']);
  expect(filesUnder(join(project, 'out', 'debug'), /\.png$/)).toHaveLength(3);
});

it('stops a script at a label that is not there, and taps nothing', async () => {
  const project = scratchFolder({ 'task_definitions/.keep': '', 'inputs.jsonl': '' });
  const log = join(project, 'inputs.jsonl');
  const { code, stderr } = await type(
    project,
    ['tap Nonesuch', 'tap 5 5'],
    '--device',
    `sim:log=${log}`,
  );
  expect([code, stderr]).toEqual([1, expect.stringContaining('Nonesuch')]);
  expect(readFileSync(log, 'utf8')).toBe('');
});

it('ends a script with the exit code of a run that failed', async () => {
  const never = {
    recognition: { type: 'blank_screen', threshold: 0 },
    action: { type: 'none' },
    timeout_ms: 0,
  };
  const task = { entry: 'A', back_fallback: false, nodes: { A: never } };
  const project = scratchFolder({
    'task_definitions/t.json': task,
    'config.yaml': { findings: { enabled: false } },
  });
  expect((await type(project, ['task run t'], '--device', 'sim')).code).toBe(1);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { playproof } from '../testing/cli.ts';
import { hasCorpus, inCorpus } from '../testing/corpus.ts';
import { scratchFolder } from '../testing/scratch.ts';

function inputsIn(log) {
  const lines = readFileSync(log, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line)).map(({ kind, stray }) => [kind, stray]);
}

describe.skipIf(!hasCorpus)('on screens of real games', () => {
  it('plays the recorded session with exactly its seven taps, over the stream', async () => {
    const log = join(scratchFolder(), 'taps.jsonl');
    const device = `sim:replay=${inCorpus('recorded-game', 'session.json')},log=${log}`;
    const run = await playproof([
      'run',
      'collect',
      '--project',
      inCorpus('recorded-game'),
      '--device',
      device,
    ]);

    expect(run.json).toMatchObject({ status: 'completed', ok: true, findings: [], notices: [] });
    expect(run.json.steps).toHaveLength(11);
    expect(run.code).toBe(0);
    expect(inputsIn(log)).toEqual(Array(7).fill(['tap', false]));
  });

  it("imports its MaaFramework pipeline, which makes the session's first taps", async () => {
    const project = scratchFolder({ 'config.yaml': { findings: { enabled: false } } });
    const bundle = inCorpus('recorded-game', 'maa');
    const imported = await playproof([
      'import',
      bundle,
      '--entry',
      'Wilderness',
      '--project',
      project,
    ]);
    expect([imported.code, imported.json.nodes]).toEqual([0, 42]);
    expect(imported.json.notes).toContainEqual(
      expect.objectContaining({ node: 'Sub_Start1999', field: 'package' }),
    );

    const log = join(project, 'taps.jsonl');
    const device = `sim:replay=${inCorpus('recorded-game', 'session.json')},log=${log}`;
    await playproof(['run', 'Wilderness', '--project', project, '--device', device]);
    expect(inputsIn(log).slice(0, 5)).toEqual(Array(5).fill(['tap', false]));
  });
});

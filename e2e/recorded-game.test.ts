import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { playproof } from '../testing/cli.ts';
import { hasCorpus, inCorpus } from '../testing/corpus.ts';
import { scratchFolder } from '../testing/scratch.ts';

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
    const inputs = readFileSync(log, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(inputs.map(({ kind, stray }) => [kind, stray])).toEqual(Array(7).fill(['tap', false]));
  });
});

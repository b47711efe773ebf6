import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { eventsOfRun, scratchOutputs, traceOf } from '../../testing/traced-run.ts';
import { countKilledRuns, openRun, rebuildRun, recoverRuns } from './unfinished-runs.ts';

const UNFINISHED = traceOf((await eventsOfRun()).slice(0, -1));

async function liveRun(outputs, serial = '10.0.0.2:5555', trace = UNFINISHED) {
  const run = await openRun(outputs, serial);
  writeFileSync(join(run.path, 'trace.jsonl'), trace);
  return run;
}

/** As a death leaves it: the lock is free, and the marker is still there. */
async function deadRun(outputs, serial, trace) {
  const run = await liveRun(outputs, serial, trace);
  await run.close({ isReported: false });
  return run.path;
}

const markersOf = ({ outFolder }) => readdirSync(join(outFolder, 'cache', 'unfinished'));
const loggedRuns = ({ outFolder }) =>
  readFileSync(join(outFolder, 'runs.jsonl'), 'utf8').trim().split('\n');

describe('recoverRuns', () => {
  it('reports a dead run as interrupted, and logs it once', async () => {
    const outputs = scratchOutputs();
    const folder = await deadRun(outputs);
    expect(await recoverRuns(outputs, 'en')).toMatchObject([{ run_dir: folder }]);
    expect(JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'))).toMatchObject({
      status: 'interrupted',
      findings: [
        { message: 'It broke', evidence_notes: { video: expect.stringContaining('lost') } },
      ],
    });
    expect(await recoverRuns(outputs, 'en')).toEqual([]);
    await rebuildRun(outputs, folder, 'en');
    expect(loggedRuns(outputs)).toHaveLength(1);
  });

  it('leaves a live run alone, and one that has reported', async () => {
    const outputs = scratchOutputs();
    const run = await liveRun(outputs);
    expect(await recoverRuns(outputs, 'en')).toEqual([]);
    await expect(rebuildRun(outputs, run.path, 'en')).rejects.toThrow(/still going/);
    expect(markersOf(outputs)).toHaveLength(1);

    await run.close({ isReported: true });
    expect(await recoverRuns(outputs, 'en')).toEqual([]);
    expect(readdirSync(run.path)).toEqual(['trace.jsonl']);
  });

  it('forgets runs that are gone or have no start, and deletes nothing else', async () => {
    const outputs = scratchOutputs();
    rmSync(await deadRun(outputs), { recursive: true });
    const unbegun = await deadRun(outputs, 'b', '{"event":"run_st');
    writeFileSync(join(outputs.outFolder, 'cache', 'unfinished', 'notes.txt'), '');
    expect(await recoverRuns(outputs, 'en')).toEqual([]);
    expect(markersOf(outputs)).toEqual(['notes.txt']);
    expect(readdirSync(unbegun)).toEqual(['trace.jsonl']);
  });

  it('recovers the others where one cannot be written, and that one once it can', async () => {
    const outputs = scratchOutputs();
    const [stuck, sound] = [await deadRun(outputs, 'a'), await deadRun(outputs, 'b')];
    mkdirSync(join(stuck, 'report.json'));
    await expect(recoverRuns(outputs, 'en')).rejects.toThrow(/^Cannot write .*report\.json/);
    expect(existsSync(join(sound, 'report.json'))).toBe(true);

    rmSync(join(stuck, 'report.json'), { recursive: true });
    expect(await recoverRuns(outputs, 'en')).toMatchObject([{ run_dir: stuck }]);
  });
});

it('counts the killed runs until they are reported, and no live one', async () => {
  const outputs = scratchOutputs();
  const live = await liveRun(outputs, 'a');
  await deadRun(outputs, 'b');
  expect(await countKilledRuns(outputs)).toBe(1);
  await recoverRuns(outputs, 'en');
  expect(await countKilledRuns(outputs)).toBe(0);
  await live.close({ isReported: true });
});

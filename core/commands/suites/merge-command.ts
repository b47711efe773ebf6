import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { isFile } from '../../base/files.ts';
import { mergeShards, type ShardOutcome } from '../../engine/suite/merge-shards.ts';
import { SUITE_FILE } from '../../evidence/suite/suite-folder.ts';
import { renderSuiteJunit } from '../../evidence/suite/suite-junit.ts';
import { SuiteRecorder } from '../../evidence/suite/suite-recorder.ts';
import { TRACE_FILE } from '../../evidence/trace-file.ts';
import { nonEmpty } from '../../model/fields.ts';
import {
  type Attempt,
  type SuiteReport,
  suiteReportSchema,
  suiteResultSchema,
  withPaths,
} from '../../model/suite/suite-result.ts';
import { failOnSchema } from '../../model/verdict.ts';
import { namesIn } from '../../project/folder-listing.ts';
import { readJsonFile } from '../../project/json-file.ts';
import { defineCommand, noticesTo } from '../command.ts';
import { prepareJunit, writeJunit } from '../runs/junit-file.ts';
import { folderAt } from '../upkeep/run-folders.ts';

/** From a folder of downloads down to a suite: a shard's own, outputs, findings, the day, the device, the suite. */
const MAX_DEPTH = 7;

type StoredShard = SuiteReport & ShardOutcome;

export const mergeSuite = defineCommand({
  summary: "Gather the results of a suite's shards into one index, and one JUnit file.",
  effect: 'write',
  input: z.strictObject({
    /** Each is searched for the results of shards. */
    folders: z.array(nonEmpty).min(1),
    junit: nonEmpty.optional(),
    fail_on: failOnSchema,
  }),
  output: suiteResultSchema.extend({ missing_shards: z.array(z.number()) }),
  async run({ folders, junit, fail_on }, call) {
    const { workspace } = call;
    const files = await Promise.all(folders.map((folder) => suiteFilesUnder(folderAt(folder))));
    const shards = await Promise.all([...new Set(files.flat())].map(readShard));
    const [first, ...others] = shards.filter((shard) => shard !== undefined);
    if (!first) {
      const message = `No result of a shard is under ${folders.join(', ')}. Name the folders that "playproof suite --shard" wrote to.`;
      throw new PlayproofError('bad-argument', message);
    }
    if (junit) prepareJunit(junit);

    const { outcome, used, missing } = mergeShards([first, ...others]);
    const recorder = await SuiteRecorder.open({
      findingsFolder: workspace.findingsFolder,
      serial: outcome.device_id,
      locale: workspace.project.config.locale,
      secrets: [],
      caseNotes: used[0]?.case_notes ?? [],
      tell: noticesTo(call),
    });
    const result = await recorder.write(outcome).finally(recorder.close);
    if (junit) await writeJunit(junit, renderSuiteJunit(result, fail_on), call);
    return { ...result, missing_shards: missing };
  },
});

async function suiteFilesUnder(folder: string, depth = MAX_DEPTH): Promise<string[]> {
  if (isFile(join(folder, SUITE_FILE))) return [join(folder, SUITE_FILE)];
  if (depth === 0 || isFile(join(folder, TRACE_FILE))) return [];
  const names = (await namesIn(folder)).filter(
    (name) => name !== 'node_modules' && !name.startsWith('.'),
  );
  const found: string[] = [];
  for (const name of names) found.push(...(await suiteFilesUnder(join(folder, name), depth - 1)));
  return found;
}

/** With absolute paths. Undefined for a suite that was played whole, or has been merged. */
async function readShard(file: string): Promise<StoredShard | undefined> {
  const stored = await readJsonFile(file, suiteReportSchema);
  const located = (attempt: Attempt): Attempt =>
    withPaths(attempt, (path) => resolve(dirname(file), path));
  return stored.shard && { ...stored, shard: stored.shard, cases: stored.cases.map(located) };
}

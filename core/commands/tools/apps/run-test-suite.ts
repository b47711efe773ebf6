import { z } from 'zod';
import { junitTotalsSchema, reportsAt, totalsOf } from '../../../agent/host-tests/junit-totals.ts';
import { runProgram } from '../../../agent/host-tests/run-program.ts';
import { PlayproofError } from '../../../base/errors.ts';
import { tryLock } from '../../../base/process-lock.ts';
import { someOf } from '../../../model/suggest.ts';
import type { TestSuite } from '../../../project/user-settings.ts';
import type { Call } from '../../command.ts';
import { aName } from '../arguments.ts';
import { defineTool } from '../tool.ts';

const outputSchema = z.object({
  ok: z.boolean(),
  exit_code: z.int().nullable(),
  timed_out: z.boolean(),
  output_tail: z.string(),
  /** Null where this run wrote no report. */
  junit: junitTotalsSchema.nullable(),
});

export const runTestSuite = defineTool({
  summary:
    'Run a test command on this computer that the user has named in their settings. Returns its exit code, last output and JUnit totals.',
  effect: 'privileged',
  // The user's settings give each command its limit.
  limitMs: undefined,
  input: z.strictObject({ name: aName }),
  output: outputSchema,
  async plan({ name }, call) {
    const { command, cwd } = await suiteNamed(name, call);
    return [`run ${JSON.stringify(command)} in ${cwd}`];
  },
  async run({ name }, call) {
    const suite = await suiteNamed(name, call);
    const lock = await tryLock(`test suite ${name} in ${suite.cwd}`, `process ${process.pid}`);
    if ('heldBy' in lock) {
      const message = `"${name}" is already running, in ${lock.heldBy}. Wait for it to end.`;
      throw new PlayproofError('refused', message);
    }
    return runAndCount(suite, call.signal).finally(lock.release);
  },
});

async function suiteNamed(name: string, { workspace }: Call): Promise<TestSuite> {
  const suites = new Map(Object.entries((await workspace.settings()).testSuites ?? {}));
  const suite = suites.get(name);
  if (suite) return suite;
  const remedy =
    suites.size > 0
      ? `The user's settings name ${someOf([...suites.keys()])}.`
      : 'The user can name one under "test_suites" in their own settings.';
  throw new PlayproofError(
    'refused',
    `There is no test command ${JSON.stringify(name)}. ${remedy}`,
  );
}

async function runAndCount(
  suite: TestSuite,
  signal: AbortSignal,
): Promise<z.infer<typeof outputSchema>> {
  const reports = async (): Promise<Map<string, number>> =>
    suite.junit === undefined ? new Map() : reportsAt(suite.junit);
  const earlier = await reports();
  const { exitCode, timedOut, outputTail } = await runProgram(suite, signal);

  // A build that fails leaves the last run's green report in place.
  const fresh = [...(await reports())].filter(([path, time]) => earlier.get(path) !== time);
  const junit = fresh.length > 0 ? await totalsOf(fresh.map(([path]) => path)) : null;
  return {
    ok: exitCode === 0 && (junit === null || junit.failures + junit.errors === 0),
    exit_code: exitCode,
    timed_out: timedOut,
    output_tail: outputTail,
    junit,
  };
}

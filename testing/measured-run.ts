import { execFile } from 'node:child_process';
import { z } from 'zod';
import { installedPath } from '../core/base/installation.ts';
import { type RunResult, runResultSchema } from '../core/model/run-result.ts';

const SAY_USAGE = `process.on('exit', () => console.error('usage', JSON.stringify(process.resourceUsage())))`;
const usageSchema = z.object({ userCPUTime: z.number(), systemCPUTime: z.number() });

export interface MeasuredRun {
  result: RunResult;
  /** Of all the command line's threads. A simulator is another process, and does not count. */
  cpuMs: number;
}

/** For benchmarks: `playproof run` from a cold start, whatever its exit code. */
export async function measureRun(args: string[]): Promise<MeasuredRun> {
  const hook = `--import=data:text/javascript,${encodeURIComponent(SAY_USAGE)}`;
  const line = [hook, installedPath('bin', 'playproof.js'), '--json', 'run', ...args];
  const { stdout, stderr } = await new Promise<{ stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, line, (_, out, err) => resolve({ stdout: out, stderr: err }));
  });
  // Workers say theirs too, as they end. The main thread's comes last.
  const usage = usageSchema.parse(JSON.parse(stderr.slice(stderr.lastIndexOf('usage') + 6)));
  return {
    result: runResultSchema.parse(JSON.parse(stdout)),
    cpuMs: (usage.userCPUTime + usage.systemCPUTime) / 1000,
  };
}

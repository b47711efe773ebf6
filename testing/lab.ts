import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { watchText } from '../simulator/testing/running-simulator.ts';
import { freePort, type RunningCli, startCli } from './cli.ts';
import { scratchFolder } from './scratch.ts';
import type { Files } from './write-files.ts';

export interface TestLab {
  url: string;
  project: string;
  share: string;
  /** A worker with one simulated phone, once that is on offer. */
  worker: (...args: string[]) => Promise<RunningCli>;
  suite: (name: string, ...args: string[]) => RunningCli;
  /** It comes back empty. */
  restartRedis: () => Promise<void>;
}

const PASSWORD = 'open-sesame';

/** A real Redis, a project, and a folder that the hosts share. Only the suite's host has the project. */
export async function openLab(files: Files): Promise<TestLab> {
  const port = await freePort();
  let redis = await startRedis(port);
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const project = scratchFolder(files);
  const share = join(scratchFolder(), 'shared');
  return {
    url,
    project,
    share,
    async worker(...args) {
      const own = ['--project', scratchFolder(), '--device', 'sim:start=launcher'];
      const worker = startCli(['lab', 'worker', '--lab', url, ...own, ...args]);
      await worker.said(/is on offer/);
      return worker;
    },
    suite: (name, ...args) =>
      startCli(['suite', name, '--lab', url, '--project', project, '--out', share, ...args]),
    async restartRedis() {
      redis.kill('SIGKILL');
      await once(redis, 'close');
      redis = await startRedis(port);
    },
  };
}

async function startRedis(port: number): Promise<ChildProcess> {
  const terms = { port, bind: '127.0.0.1', requirepass: PASSWORD, save: '', dir: scratchFolder() };
  const args = Object.entries(terms).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const redis = spawn('redis-server', args);
  onTestFinished(() => void redis.kill('SIGKILL'));
  await watchText(redis.stdout)(/Ready to accept connections/);
  return redis;
}

import { join, relative } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { installedPath } from './installation.ts';
import { unstoppable } from './waiting.ts';
import { WorkerClient } from './worker-client.ts';

const WORKER = `
  const { parentPort } = require('node:worker_threads');
  parentPort.on('message', ({ id, job, input }) => {
    if (job === 'exit') process.exit(1);
    if (job === 'throw') throw new Error('out of memory');
    parentPort.postMessage({ id, output: input * 2 });
  });`;

it.each([
  ['exit', 'it has exited'],
  ['throw', 'out of memory'],
])('fails the waiting jobs when its worker dies (%s), then starts another', async (job, reason) => {
  const folder = scratchFolder({ 'worker.js': WORKER, 'package.json': { type: 'commonjs' } });
  const client = new WorkerClient(relative(installedPath('dist'), join(folder, 'worker')));
  onTestFinished(() => client.close());
  const run = (name) => client.run(name, 21, unstoppable()).catch(String);

  const failure = expect.stringContaining(reason);
  expect(await Promise.all([run(job), run('double')])).toEqual([failure, failure]);
  expect(await run('double')).toBe(42);
});

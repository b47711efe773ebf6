import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { tryLock } from './process-lock.ts';

const TAKEN = { release: expect.any(Function) };

it('gives a lock to one of many, and again after its release', async () => {
  const key = randomUUID();
  const attempts = await Promise.all([1, 2, 3].map(() => tryLock(key, 'run 甲')));
  expect(attempts).toEqual([TAKEN, { heldBy: 'run 甲' }, { heldBy: 'run 甲' }]);
  expect(await tryLock(randomUUID(), 'another device')).toEqual(TAKEN);
  attempts[0].release();
  expect(await tryLock(key, 'later')).toEqual(TAKEN);
});

it('holds across processes, and is free once its holder has been killed', async () => {
  const key = randomUUID();
  const outfile = join(scratchFolder(), 'holder.mjs');
  const contents = `
    import { tryLock } from './process-lock.ts';
    await tryLock('${key}', 'the child');
    console.log('locked');
    process.stdin.resume();`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  await build({ stdin, outfile, bundle: true, platform: 'node', format: 'esm' });
  const child = spawn(process.execPath, [outfile]);
  onTestFinished(() => void child.kill());
  await once(child.stdout, 'data');

  expect(await tryLock(key, 'the parent')).toEqual({ heldBy: 'the child' });
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(await tryLock(key, 'the parent')).toEqual(TAKEN);
});

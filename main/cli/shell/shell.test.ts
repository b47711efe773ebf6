import { Readable } from 'node:stream';
import { expect, it, onTestFinished, vi } from 'vitest';
import { unstoppable } from '../../../core/base/waiting.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { shell } from './shell.ts';

it('goes on through a script in a dry run, where a plan is no failure', async () => {
  const script = Readable.from(['task cache clear\ndebug status\n']);
  const stdin = vi.spyOn(process, 'stdin', 'get').mockReturnValue(script);
  onTestFinished(() => stdin.mockRestore());
  const said = [];
  const terminal = { say: (line) => said.push(line), warn() {} };
  const flags = { project: scratchFolder(), dryRun: true };

  expect(await shell({ flags, terminal, signal: unstoppable() })).toBe(0);
  expect(said).toEqual([expect.stringContaining('Dry run'), 'Debug traces are off.']);
});

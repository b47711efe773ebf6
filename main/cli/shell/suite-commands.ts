import { PlayproofError } from '../../../core/base/errors.ts';
import { suite, suites } from '../verbs/suite.ts';
import type { Line, ShellCommand } from './session.ts';

export const SUITE_COMMANDS: ShellCommand[] = [
  { usage: 'task suites', summary: 'list the suites', run: (line) => suites(line.invocation) },
  {
    usage: 'task suite <suite> [device]',
    summary: 'play a suite on one device',
    async run(line, [name = '', named]) {
      const flags = { ...line.invocation.flags, device: await deviceFor(line, named) };
      return suite({ ...line.invocation, flags }, name, { failOn: 'error' });
    },
  },
];

/** A device goes by its serial, or by its number in the list that was last shown. */
async function deviceFor(line: Line, named: string | undefined): Promise<string | undefined> {
  if (named !== undefined) {
    return (/^\d{1,2}$/.test(named) && line.state.shown[Number(named) - 1]) || named;
  }
  const targets = await line.targets();
  if (targets.length === 1) return targets[0];
  const message = `A suite runs on one device. Name one of these after it: ${targets.join(', ')}.`;
  throw new PlayproofError('bad-argument', message);
}

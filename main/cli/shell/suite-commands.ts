import { suite, suites } from '../verbs/suite.ts';
import type { Line, ShellCommand } from './session.ts';

export const SUITE_COMMANDS: ShellCommand[] = [
  { usage: 'task suites', summary: 'list the suites', run: (line) => suites(line.invocation) },
  {
    usage: 'task suite <suite> [device]',
    summary: 'share a suite among the chosen devices, or play it on one',
    async run(line, [name = '', named]) {
      const devices = await devicesFor(line, named);
      const flags = { ...line.invocation.flags, device: devices[0] };
      return suite({ ...line.invocation, flags }, name, { failOn: 'error', devices });
    },
  },
];

/** A device goes by its serial, or by its number in the list that was last shown. */
async function devicesFor(line: Line, named: string | undefined): Promise<string[]> {
  if (named === undefined) return line.targets();
  return [(/^\d{1,2}$/.test(named) && line.state.shown[Number(named) - 1]) || named];
}

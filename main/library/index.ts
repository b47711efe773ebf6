import { unstoppable } from '../../core/base/waiting.ts';
import type { Call } from '../../core/commands/command.ts';
import { callCommand, invoke } from '../../core/commands/gate.ts';
import { Workspace } from '../../core/commands/workspace.ts';
import { failingFindings, verdictOf } from '../../core/model/verdict.ts';
import type * as Library from './playproof.d.ts';

export const openProject: typeof Library.openProject = async (folder, { out, trust } = {}) => {
  const workspace = await Workspace.open({ project: folder, out, trust });
  const callWith = (signal = unstoppable()): Call => ({ workspace, signal, report: () => {} });
  return {
    async run(task, { device, params, failOn = 'error', signal } = {}) {
      const input = { task, device_id: device, params, fail_on: failOn };
      const result = await invoke('task.run', input, callWith(signal));
      const passed = result.ok && failingFindings(result.findings, failOn).length === 0;
      return { ...result, passed, verdict: verdictOf(result) };
    },
    call: (command, input = {}, { signal } = {}) => callCommand(command, input, callWith(signal)),
    close: () => workspace.close(),
  };
};

import { join } from 'node:path';
import { invoke } from '../../../core/commands/gate.ts';
import type { RepairKind } from '../../../core/model/repair.ts';
import { EXIT } from '../exit-codes.ts';
import { invokeOrForward } from '../forward.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { paramsOf } from '../run-flags.ts';
import { plain } from '../terminal.ts';
import { showDiagnosis, showMatches, showRepair } from '../views/repair.ts';

export interface RepairFlags {
  node?: string;
  run?: string;
  apply?: RepairKind;
}

export function repair(
  invocation: Invocation,
  task: string,
  { apply, ...miss }: RepairFlags,
): Promise<number> {
  const { terminal } = invocation;
  const { bold, dim, green } = terminal.colors;
  return inWorkspace(invocation, async (call) => {
    if (apply) {
      const saved = await invoke('repair.apply', { task, ...miss, kind: apply }, call);
      showRepair(terminal, saved.repair);
      if (saved.template !== null) terminal.say(`Added the template "${plain(saved.template)}".`);
      terminal.say(green(`Saved ${plain(saved.file)}`));
      terminal.result(saved);
      return EXIT.ok;
    }

    const offer = await invoke('repair.propose', { task, ...miss }, call);
    showDiagnosis(terminal, offer.diagnosis);
    if (offer.frame)
      terminal.say(dim(plain(join(call.workspace.findingsFolder, offer.run, offer.frame))));
    terminal.say();
    for (const each of offer.repairs) showRepair(terminal, each);
    const [best] = offer.repairs;
    const flag = bold(`--apply ${best?.doubts.length === 0 ? best.kind : 'KIND'}`);
    const howToSave = `Nothing has been changed. To save one in ${plain(best?.file ?? '')}, add ${flag}.`;
    terminal.say(offer.advice === null ? howToSave : plain(offer.advice));
    terminal.result(offer);
    return best ? EXIT.ok : EXIT.failed;
  });
}

export async function match(
  invocation: Invocation,
  task: string,
  flags: { param?: string[] },
): Promise<number> {
  const input = { task, params: paramsOf(flags.param), device_id: invocation.flags.device };
  const output = await inWorkspace(invocation, (call) =>
    invokeOrForward('task.match', input, call, () => ({
      ...input,
      task: call.workspace.tasks.find(task),
    })),
  );
  showMatches(invocation.terminal, output);
  invocation.terminal.result(output);
  return EXIT.ok;
}

import { invoke } from '../../../core/commands/gate.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { counted, plain } from '../terminal.ts';

export async function outline(invocation: Invocation, task: string): Promise<number> {
  const result = await inWorkspace(invocation, (call) => invoke('task.outline', { task }, call));
  invocation.terminal.say(plain(result.outline));
  invocation.terminal.result(result);
  return EXIT.ok;
}

export async function renumber(invocation: Invocation, task: string): Promise<number> {
  const result = await inWorkspace(invocation, (call) => invoke('task.renumber', { task }, call));
  invocation.terminal.say(`Numbered ${counted(result.count, 'step')} in ${result.path}.`);
  invocation.terminal.result(result);
  return EXIT.ok;
}

import { invoke } from '../../../core/commands/gate.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { counted, plain } from '../terminal.ts';

export async function report(invocation: Invocation, dir: string | undefined): Promise<number> {
  const { terminal } = invocation;
  const result = await inWorkspace(invocation, (call) => invoke('run.report', { dir }, call));
  if (result.runs.length === 0) terminal.say('Every run that has ended has its report.');
  for (const { task, verdict, report_html_path } of result.runs) {
    terminal.say(`${terminal.colors.bold(plain(task))}: ${verdict}`);
    terminal.say(`Report: ${report_html_path}`);
  }
  terminal.result(result);
  return EXIT.ok;
}

export async function exportZip(invocation: Invocation, dir: string, to?: string): Promise<number> {
  const result = await inWorkspace(invocation, (call) => invoke('run.export', { dir, to }, call));
  invocation.terminal.say(`Exported: ${result.export_path}`);
  invocation.terminal.result(result);
  return EXIT.ok;
}

export function cache(invocation: Invocation, action: 'status' | 'clear'): Promise<number> {
  const { terminal } = invocation;
  return inWorkspace(invocation, async (call) => {
    if (action === 'clear') {
      const result = await invoke('cache.clear', {}, call);
      terminal.say(`Forgot ${counted(result.cleared, 'place')}.`);
      terminal.result(result);
    } else {
      const result = await invoke('cache.status', {}, call);
      const state = result.enabled ? '' : ' It is switched off.';
      terminal.say(
        `The replay cache holds ${counted(result.entries, 'place')}, in ${result.path}.${state}`,
      );
      terminal.result(result);
    }
    return EXIT.ok;
  });
}

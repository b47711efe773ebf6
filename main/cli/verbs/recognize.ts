import { invoke } from '../../../core/commands/gate.ts';
import { formatBox } from '../../../core/model/geometry.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { counted, plain } from '../terminal.ts';

export async function recognize(invocation: Invocation, cases: string): Promise<number> {
  const { terminal } = invocation;
  const { green, red, dim } = terminal.colors;
  const output = await inWorkspace(invocation, (call) =>
    invoke('vision.recognize', { cases }, call),
  );

  for (const { image, wanted, hit, center, score, detail, ms, judged, wrong } of output.results) {
    const place = center ? ` at ${formatBox(center)}` : '';
    const outcome = hit ? `${wanted} hits${place}, score ${score.toFixed(2)}` : detail;
    const line = plain(`${image}: ${outcome}${wrong ? `; ${wrong}` : ''}`);
    const unfaulted = judged ? green('✓') : dim('·');
    terminal.say(`${wrong ? red('✗') : unfaulted} ${line} ${dim(`${ms} ms`)}`);
  }

  const wrong = output.results.filter((result) => result.wrong).length;
  terminal.say(`Tried ${counted(output.results.length, 'case')}: ${wrong} came out wrong.`);
  terminal.result(output);
  return wrong > 0 ? EXIT.failed : EXIT.ok;
}

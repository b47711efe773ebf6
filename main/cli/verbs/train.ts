import { PlayproofError } from '../../../core/base/errors.ts';
import type { Call } from '../../../core/commands/command.ts';
import { callCommand } from '../../../core/commands/gate.ts';
import type { OutputOf } from '../../../core/commands/table.ts';
import type { TrainingUpdate } from '../../../core/training/progress.ts';
import { EXIT } from '../exit-codes.ts';
import type { TrainStep } from '../grammar/train.ts';
import { type CommonFlags, inWorkspace, type Invocation } from '../invocation.ts';
import { RESULT_VIEWS, updateView } from '../views/train.ts';

/** Arguments that name their unit, as flags need not. */
const RENAMED: Record<string, string> = { for: 'duration_s', interval: 'interval_ms' };

export async function train<Step extends TrainStep>(
  invocation: Invocation,
  step: Step,
  stepFlags: Record<string, unknown>,
): Promise<number> {
  const { terminal, flags } = invocation;
  const input = { ...toArguments(stepFlags), ...globalArguments(step, flags) };
  const showUpdate = updateView(terminal);
  // Only for `run` is --out the place of all results. Otherwise past runs would be sought there.
  const out = step === 'run' ? flags.out : undefined;

  const result = await inWorkspace({ ...invocation, flags: { ...flags, out } }, (call) => {
    const report: Call['report'] = (progress) =>
      progress.kind === 'update'
        ? showUpdate(progress.update as TrainingUpdate)
        : call.report(progress);
    return callCommand(`train.${step}`, input, { ...call, report });
  });
  RESULT_VIEWS[step](terminal, result as OutputOf<`train.${Step}`>);
  terminal.result(result);
  return invocation.signal.aborted ? EXIT.stopped : EXIT.ok;
}

function toArguments(flags: Record<string, unknown>): Record<string, unknown> {
  const nameOf = (flag: string): string =>
    RENAMED[flag] ?? flag.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  return Object.fromEntries(Object.entries(flags).map(([flag, value]) => [nameOf(flag), value]));
}

function globalArguments(step: TrainStep, { out, device }: CommonFlags): object {
  if (step === 'run') return { device };
  if (out === undefined) {
    throw new PlayproofError('bad-argument', `Give "train ${step}" its folder with --out.`);
  }
  return step === 'collect' ? { out, device_id: device } : { out };
}

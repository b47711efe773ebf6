import type { Aim } from '../../../agent/screen/aim.ts';
import type { Stroke } from '../../../agent/screen/gestures.ts';
import { PlayproofError } from '../../../base/errors.ts';
import { formatBox } from '../../../model/geometry.ts';
import { faultOfStep, type Step } from '../../../model/screen-step.ts';

/** The one step, or the several, that `act` was given. Throws for any that could never be done. */
export function stepsAsked({
  steps,
  ...own
}: Partial<Step> & { steps?: Step[] }): [Step, ...Step[]] {
  const { action } = own;
  const hasOwn = Object.values(own).some((value) => value !== undefined);
  const [first, ...rest] = steps ?? (action ? [{ ...own, action }] : []);
  if (!first || (steps && hasOwn)) throw badArgument('give either "action" or "steps"', 'action');

  let hasActed = false;
  for (const [at, step] of [first, ...rest].entries()) {
    const isByNumber = (step.target?.index ?? step.target?.cell) !== undefined;
    const stale = 'an index or a cell is stale after the first input, so select by key or text';
    const fault = faultOfStep(step) ?? (isByNumber && hasActed ? stale : undefined);
    if (fault && steps) throw badArgument(`in step ${at + 1}, ${fault}`, `steps[${at}]`);
    if (fault) throw badArgument(fault, 'action');
    hasActed ||= step.action !== 'wait';
  }
  return [first, ...rest];
}

/** Only the first step can be found on the screen: the others depend on what it does. */
export function planInWords(steps: Step[], first?: { stroke: Stroke; aim?: Aim }): string[] {
  return steps.map(({ action, target, text, direction, keycode }, at) => {
    const words = [
      action,
      direction ?? keycode,
      text && `${Array.from(text).length} characters`,
      target && JSON.stringify(target),
      at === 0 && first ? placeOf(first) : target && '(to be found then)',
    ];
    return words.filter((word) => word !== undefined).join(' ');
  });
}

function placeOf({ stroke, aim }: { stroke: Stroke; aim?: Aim }): string | undefined {
  if (stroke.kind === 'swipe') return `from ${formatBox(stroke.from)} to ${formatBox(stroke.to)}`;
  return aim && `at ${formatBox(aim.point)}`;
}

function badArgument(fault: string, argument: string): PlayproofError {
  const details = { invalid_arguments: [argument] };
  return new PlayproofError('bad-argument', `Bad arguments for act: ${fault}.`, { details });
}

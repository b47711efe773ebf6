import { z } from 'zod';
import { Deeds } from '../../../agent/deeds.ts';
import { keycodeOf } from '../../../agent/screen/gestures.ts';
import type { Observation, Performed } from '../../../agent/screen/operator.ts';
import { hasCode, PlayproofError } from '../../../base/errors.ts';
import { crashSchema, effectKindSchema } from '../../../model/described-screen.ts';
import { type Step, stepFields } from '../../../model/screen-step.ts';
import { showInAudit } from '../../audit/audit.ts';
import type { Call } from '../../command.ts';
import { aDevice } from '../../devices/device-argument.ts';
import { permit } from '../../policy.ts';
import { succeeded } from '../arguments.ts';
import { noteEffect, recall } from '../learning/recall.ts';
import { actOnSeat, type Seat, withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { briefScreen, briefScreenSchema, cut } from './brief-screen.ts';
import { operatorOf } from './operator-of.ts';
import { planInWords, stepsAsked } from './workflow.ts';

const MOST_STEPS = 10;
const LIMIT_MS = 300_000;

const labels = z.array(z.string()).optional();
const outcomeSchema = z.object({
  action: z.string(),
  /** The key of the control that the target turned out to be. */
  control: z.string().optional(),
  effect: effectKindSchema,
  appeared: labels,
  disappeared: labels,
  changed: labels,
});
type Outcome = z.infer<typeof outcomeSchema>;

const outputSchema = succeeded.extend(outcomeSchema.shape).extend({
  crashes: z.array(crashSchema).optional(),
  /** Of a workflow: every step that was done. The last is also the reply's own. */
  steps: z.array(outcomeSchema).optional(),
  /** How many steps a crash has left undone. */
  skipped: z.int().optional(),
  screen: briefScreenSchema.partial({ coverage: true, controls: true, notes: true, size: true }),
});

export const act = defineTool({
  summary:
    'Do one action, or steps in turn, on controls of ui_describe. It waits for the screen to settle, and returns the effect and any crash. Steps stop at a failure or crash.',
  effect: 'input',
  limitMs: LIMIT_MS,
  input: aDevice.extend(stepFields.partial({ action: true }).shape).extend({
    steps: z.array(stepFields).min(1).max(MOST_STEPS).optional(),
    describe: z.boolean().default(false).describe('Also describe the screen after'),
  }),
  output: outputSchema,
  secrets: ['text'],

  async plan({ device_id, describe: _describe, ...asked }, call) {
    const steps = await permitted(stepsAsked(asked), call);
    const [first] = steps;
    if (first.action === 'wait') return planInWords(steps);
    return withSeat(call, device_id, async (seat) =>
      planInWords(steps, await (await operatorOf(seat)).rehearse(first, call.signal)),
    );
  },

  async run({ device_id, describe, ...asked }, call) {
    const steps = await permitted(stepsAsked(asked), call);
    return actOnSeat(call, device_id, async (seat) => {
      const stopListening = seat.part(Deeds).added.add(({ what, isSecret }) => {
        if (what.kind === 'text' && !isSecret) showInAudit(what.text);
      });
      const { last, done } = await performAll(steps, seat, call).finally(stopListening);
      const crashes = last.crashes.map(({ crash }) => crash);
      return {
        ok: true as const,
        crashes: crashes.length > 0 ? crashes : undefined,
        ...outcomeOf(last),
        steps: asked.steps && done,
        skipped: steps.length - done.length || undefined,
        screen: describe ? await described(last.after, seat, call) : headingOf(last.after),
      };
    });
  },
});

/** A workflow that would be refused halfway is refused before it starts. */
async function permitted<Steps extends Step[]>(steps: Steps, call: Call): Promise<Steps> {
  const keys = steps.flatMap((step) => keycodeOf(step) ?? []);
  if (keys.length > 0) await permit(call, ...keys.map((key) => ({ key })));
  return steps;
}

async function performAll(
  steps: [Step, ...Step[]],
  seat: Seat,
  { workspace, signal }: Call,
): Promise<{ last: Performed; done: Outcome[] }> {
  const operator = await operatorOf(seat);
  const done: Outcome[] = [];

  const perform = async (step: Step): Promise<Performed> => {
    try {
      const performed = await operator.perform(step, signal);
      noteEffect(workspace, performed);
      done.push(outcomeOf(performed));
      return performed;
    } catch (error) {
      if (!hasCode(error, 'action-failed', 'refused')) throw error;
      // A crash is often why a target is missing.
      const crashes = (await operator.crashes.take(signal)).map(({ crash }) => crash);
      const place = steps.length > 1 ? `Step ${done.length + 1} of ${steps.length}: ` : '';
      const news = crashes.map(({ message }) => ` The app failed meanwhile: ${message}`).join('');
      const details = {
        ...error.details,
        ...(steps.length > 1 && { failed_step: done.length + 1, steps: done }),
        ...(crashes.length > 0 && { crashes }),
      };
      throw new PlayproofError(error.code, place + error.message + news, { details, cause: error });
    }
  };

  const [first, ...rest] = steps;
  let last = await perform(first);
  for (const step of rest) {
    if (last.crashes.length > 0) break;
    last = await perform(step);
  }
  return { last, done };
}

function outcomeOf({ step, control, effect: { kind, ...lists } }: Performed): Outcome {
  const told = Object.entries(lists).filter(([, list]) => list.length > 0);
  return {
    action: step.action,
    control: control?.semantic_key,
    effect: kind,
    ...Object.fromEntries(told),
  };
}

type ScreenAfter = z.infer<typeof outputSchema>['screen'];

function headingOf({ screen }: Observation): ScreenAfter {
  const { screen_id, package: app, source, title, dialog } = screen;
  return { screen_id, package: app, source, title: title && cut(title), dialog };
}

async function described({ screen }: Observation, seat: Seat, call: Call): Promise<ScreenAfter> {
  (await operatorOf(seat)).numbering.showControls(screen, seat.part(Deeds).count);
  return briefScreen(await recall(call.workspace, screen));
}

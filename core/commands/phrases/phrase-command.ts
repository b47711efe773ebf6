import { z } from 'zod';
import { systemClock } from '../../base/clock.ts';
import { messageOf, PlayproofError } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import { TAP_MS } from '../../device/input/input.ts';
import { nonEmpty } from '../../model/fields.ts';
import { centerOf, formatBox, type Point } from '../../model/geometry.ts';
import type { JsonObject } from '../../model/json-value.ts';
import { type Move, parsePhrase } from '../../model/phrase.ts';
import { changeRatio, type Frame } from '../../vision/frame.ts';
import { keepFromAudit } from '../audit/audit.ts';
import { type Call, defineCommand } from '../command.ts';
import type { OpenDevice } from '../devices/device-access.ts';
import { deviceId, withDevice } from '../devices/device-argument.ts';
import { describeSwipe, within } from '../devices/input-commands.ts';
import { saveTrace } from './debug-trace.ts';
import { type Candidate, findLabel } from './find-label.ts';

const stepSchema = z.object({
  does: z.string(),
  /** A task's node that would do the same. */
  node: z.record(z.string(), z.unknown()),
});
type Step = z.infer<typeof stepSchema>;

const ALWAYS = { type: 'always' };
const FORMS = 'tap LABEL, tap X Y, swipe X1 Y1 X2 Y2 [MS], type TEXT, or 在LABEL输入TEXT';

export const doPhrase = defineCommand({
  summary:
    'Do a phrase such as "tap Shop" or "在名字输入小明". What it cannot find, it does not tap.',
  effect: 'input',
  input: z.strictObject({ device_id: deviceId, phrase: nonEmpty, debug: z.boolean().optional() }),
  output: z.object({
    steps: z.array(stepSchema),
    screen: z.tuple([z.number(), z.number()]),
    debug_dir: z.string().optional(),
  }),
  plan: async ({ phrase }) => movesOf(phrase).map(inWords),
  async run({ device_id, phrase, debug }, call) {
    const moves = movesOf(phrase);
    const { workspace, signal } = call;
    const settings = workspace.project.config.debug;

    return withDevice(
      call,
      { device: device_id, holder: 'a phrase', needsStream: true },
      async (open) => {
        const before = await open.frames.current(signal);
        const candidates: Candidate[] = [];
        const trace = async (error: string | null): Promise<string | undefined> => {
          if (!(debug ?? settings.enabled) || signal.aborted) return undefined;
          const after = settings.capture_after ? await open.frames.current(signal) : undefined;
          return saveTrace(workspace, {
            phrase,
            device: open.device.serial,
            before,
            after,
            candidates,
            error,
          });
        };
        const steps = await makeMoves(moves, candidates, open, call).catch(
          async (error: unknown) => {
            await trace(messageOf(error)).catch(() => {});
            throw error;
          },
        );
        const screen: Point = [before.size.width, before.size.height];
        return { steps, screen, debug_dir: await trace(null) };
      },
    );
  },
});

/** What it types may be a password, and so stays out of the audit. */
function movesOf(phrase: string): Move[] {
  const moves = parsePhrase(phrase);
  if (moves.length === 0)
    throw new PlayproofError('bad-argument', `"${phrase}" is no phrase. Write ${FORMS}.`);
  keepFromAudit(moves.flatMap((move) => (move.kind === 'type' ? move.text : [])));
  return moves;
}

function inWords(move: Move): string {
  switch (move.kind) {
    case 'label':
      return `Find "${move.label}", and tap it.`;
    case 'tap':
      return `Tap ${formatBox([move.x, move.y])}.`;
    case 'drag':
      return describeSwipe(move);
    case 'type':
      return `Type ${Array.from(move.text).length} characters.`;
  }
}

/** @param candidates Receives what each label could have meant. */
async function makeMoves(
  moves: Move[],
  candidates: Candidate[],
  open: OpenDevice,
  call: Call,
): Promise<Step[]> {
  const { engine, execution } = call.workspace.project.config;
  const steps: Step[] = [];
  for (const move of moves) {
    const frame = await open.frames.current(call.signal);
    const step = await makeMove(move, frame, candidates, open, call);
    steps.push(step);
    await sleep(systemClock, engine.input_grace_ms, call.signal);
    open.device.link.ended.throwIfAborted();

    if (!execution.verify_steps || move === moves.at(-1)) continue;
    const change = changeRatio(frame, await open.frames.current(call.signal));
    if (change < execution.verify_change_threshold) {
      const message = `${step.does} changed nothing, so the rest was not done.`;
      throw new PlayproofError('action-failed', message);
    }
  }
  return steps;
}

async function makeMove(
  move: Move,
  frame: Frame,
  candidates: Candidate[],
  open: OpenDevice,
  call: Call,
): Promise<Step> {
  const { input } = open.device;
  const { signal } = call;
  const blind = (type: string, params: JsonObject): JsonObject => ({
    recognition: ALWAYS,
    action: { type, params },
  });

  switch (move.kind) {
    case 'label': {
      const found = await findLabel(move.label, frame, open, call);
      candidates.push(...found.candidates);
      const [{ text, bbox }] = found.candidates;
      await input.press(centerOf(bbox), TAP_MS, signal);
      const node = {
        recognition: found.recognition,
        action: { type: 'click', target: 'recognized' },
      };
      return { does: `Tap "${text}" at ${formatBox(centerOf(bbox))}`, node };
    }
    case 'tap': {
      const { x, y } = move;
      await input.press(within(frame.size, [x, y]), TAP_MS, signal);
      const comment = 'It taps a fixed place. Give it something to recognise.';
      return {
        does: `Tap at ${formatBox([x, y])}`,
        node: { ...blind('click', { x, y }), comment },
      };
    }
    case 'drag': {
      const { kind: _kind, ...params } = move;
      const from: Point = [move.x1, move.y1];
      const to: Point = [move.x2, move.y2];
      await input.swipe(within(frame.size, from), to, move.duration_ms, signal);
      return {
        does: `Swipe from ${formatBox(from)} to ${formatBox(to)}`,
        node: blind('drag', params),
      };
    }
    case 'type':
      await input.type(move.text, signal);
      return { does: `Type "${move.text}"`, node: blind('input_text', { text: move.text }) };
  }
}

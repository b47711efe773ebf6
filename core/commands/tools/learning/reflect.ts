import { z } from 'zod';
import { type Deed, Deeds } from '../../../agent/deeds.ts';
import { type Spot, spotAt } from '../../../agent/learning/spot.ts';
import { applyVerdict, CONSEQUENCES, verdictSchema } from '../../../agent/learning/verdict.ts';
import { PlayproofError } from '../../../base/errors.ts';
import { KEY } from '../../../device/input/input-channel.ts';
import { crashSchema, screenEffectSchema } from '../../../model/described-screen.ts';
import { MEMORY_LIMITS } from '../../../model/memory.ts';
import type { Call } from '../../command.ts';
import { deviceId } from '../../devices/device-argument.ts';
import { permit } from '../../policy.ts';
import { succeeded } from '../arguments.ts';
import { operatorOf } from '../screen/operator-of.ts';
import { actOnSeat, type Seat, withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { aNote, appOf, replace } from './arguments.ts';
import { Memories } from './memories.ts';

const input = z.strictObject({
  device_id: deviceId,
  verdict: verdictSchema,
  note: aNote.optional().describe('What the control does, in general words'),
  goal: z.string().trim().max(MEMORY_LIMITS.goalLength).default(''),
  replace,
});

/** The Back that a verdict has pressed is no action of the agent's, and takes no verdict. */
class OwnBack {
  deed: Deed | undefined;
}

export const reflect = defineTool({
  summary:
    'Judge your last action. SUCCESS keeps the note. CONTINUE (it did something, but not towards the goal) also skips the control for this goal. BACK also presses Back. INEFFECTIVE skips it and keeps no note.',
  effect: 'input',
  input,
  output: succeeded.extend({
    /** Null where the action had no control, so that the note is on its screen. */
    key: z.string().nullable(),
    note: z.string().nullable(),
    skipped: z.boolean(),
    back: screenEffectSchema.optional(),
    crashes: z.array(crashSchema).optional(),
  }),
  plan: (given, call) =>
    withSeat(call, given.device_id, async (seat) => {
      const spot = await judgedSpot(given, seat, call);
      const writes = await call.workspace
        .service(Memories)
        .rehearse(appOf(spot.screen), (memory) => applyVerdict(memory, spot, given));
      return CONSEQUENCES[given.verdict].goesBack ? [...writes, 'Press Back'] : writes;
    }),
  run: (given, call) =>
    actOnSeat(call, given.device_id, async (seat) => {
      const spot = await judgedSpot(given, seat, call);
      const kept = await call.workspace
        .service(Memories)
        .change(appOf(spot.screen), (memory) => applyVerdict(memory, spot, given));
      const reply = { ok: true as const, key: spot.control?.semantic_key ?? null, ...kept };
      if (!CONSEQUENCES[given.verdict].goesBack) return reply;

      const operator = await operatorOf(seat);
      const { effect, crashes, deed } = await operator.perform({ action: 'back' }, call.signal);
      seat.part(OwnBack).deed = deed;
      const heard = crashes.map(({ crash }) => crash);
      return { ...reply, back: effect, ...(heard.length > 0 && { crashes: heard }) };
    }),
});

/** Where the last action was done. It throws where the verdict could not be carried out. */
async function judgedSpot(
  { verdict }: z.infer<typeof input>,
  seat: Seat,
  call: Call,
): Promise<Spot> {
  if (CONSEQUENCES[verdict].goesBack) await permit(call, { key: KEY.back });
  const deed = seat.part(Deeds).recent.at(-1);
  if (!deed || deed.what.kind === 'launch' || deed === seat.part(OwnBack).deed) {
    const message = 'There is no action to judge. Call reflect right after act, click or the like.';
    throw new PlayproofError('bad-argument', message);
  }
  const { last } = await operatorOf(seat);
  const point = 'point' in deed.what ? deed.what.point : undefined;
  if (last?.control) return { screen: last.before.screen, control: last.control };
  if (last) return spotAt(last.before.screen, point);

  // A tool that acts by coordinates keeps only a picture.
  const { describeStill } = await import('./describe-still.ts');
  const app = await seat.open.device.apps.foreground(call.signal);
  return spotAt(await describeStill({ frame: deed.before, dump: deed.dump }, app, call), point);
}

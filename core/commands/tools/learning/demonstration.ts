import { dirname, join } from 'node:path';
import { z } from 'zod';
import { type AppMemory, writeNote } from '../../../agent/learning/app-memory.ts';
import { type Spot, spotAt } from '../../../agent/learning/spot.ts';
import { MANIFEST, Session } from '../../../agent/recording/session.ts';
import { confine } from '../../../base/confine.ts';
import { PlayproofError } from '../../../base/errors.ts';
import { diffScreens } from '../../../hierarchy/screen-diff.ts';
import { type DescribedScreen, screenEffectSchema } from '../../../model/described-screen.ts';
import { scalePoint } from '../../../model/geometry.ts';
import type { RecordedTouch } from '../../../model/recording.ts';
import { pointSchema } from '../../../model/sighting.ts';
import type { Frame } from '../../../vision/frame.ts';
import type { Call } from '../../command.ts';
import { recordingsFolder } from '../../recording/recordings.ts';
import { appPackage } from '../apps/arguments.ts';
import { succeeded } from '../arguments.ts';
import { showFrame, type ShowOptions } from '../show-image.ts';
import { defineTool } from '../tool.ts';
import { aNote, replace } from './arguments.ts';
import { Memories } from './memories.ts';

/** One reply holds two. */
const IMAGE_BYTES = 300_000;
const RING_RADIUS = 26;

const aStep = z.strictObject({
  session_dir: z.string().min(1).max(1000).optional().describe('The newest recording by default'),
  step: z.int().min(1),
});

const noteInput = aStep.extend({ package: appPackage, note: aNote.min(1), replace });

/** One touch of a demonstration, with the screens around it. */
interface Pair {
  session: Session;
  touch: RecordedTouch;
  frames: { before: Frame; after: Frame };
  spot: Spot;
  after: DescribedScreen;
}

export const showDemonstration = defineTool({
  summary:
    "Show one step of a person's gesture recording: the screen before, with the touch ringed, and the screen after.",
  effect: 'read',
  input: aStep.extend({ step: aStep.shape.step.default(1) }),
  output: succeeded.extend({
    session_dir: z.string(),
    step: z.int(),
    steps: z.int(),
    gesture: z.string(),
    point: pointSchema,
    /** Null where nothing that has a name was tapped. A note then goes on that point. */
    control: z.object({ key: z.string(), label: z.string() }).nullable(),
    effect: screenEffectSchema,
    images: z.object({ before: z.string(), after: z.string() }),
  }),
  async run(given, call) {
    const pair = await pairOf(given, null, call);
    const { session, touch, frames, spot } = pair;
    const options = { mostBytes: IMAGE_BYTES };
    const before = await showFrame(call, undefined, frames.before, {
      ...options,
      overlay: ringAround(touch),
    });
    const after = await showFrame(call, undefined, frames.after, options);
    return {
      ok: true as const,
      session_dir: session.folder,
      step: given.step,
      steps: session.touches.length,
      gesture: touch.type,
      point: touch.down_point,
      control: spot.control ? { key: spot.control.semantic_key, label: spot.control.label } : null,
      effect: effectOf(pair),
      images: { before: before.path, after: after.path },
    };
  },
});

export const annotateDemonstration = defineTool({
  summary: "Note what the control touched in a step of a recording does, in its app's memory.",
  effect: 'write',
  input: noteInput,
  output: succeeded.extend({ key: z.string().nullable(), note: z.string(), steps: z.int() }),
  async plan(given, call) {
    const pair = await pairOf(given, given.package, call);
    const memories = call.workspace.service(Memories);
    return memories.rehearse(given.package, (memory) => annotate(memory, pair, given));
  },
  async run(given, call) {
    const pair = await pairOf(given, given.package, call);
    const memories = call.workspace.service(Memories);
    const note = await memories.change(given.package, (memory) => annotate(memory, pair, given));
    const key = pair.spot.control?.semantic_key ?? null;
    return { ok: true as const, key, note, steps: pair.session.touches.length };
  },
});

/** Returns the whole note. */
function annotate(memory: AppMemory, pair: Pair, given: z.infer<typeof noteInput>): string {
  const { spot, touch } = pair;
  const { screen, control } = spot;
  const entry = isAtPoint(touch)
    ? memory.entryForTap(spot, touch.down_point)
    : memory.entryFor(screen);
  writeNote(entry, given.note, given.replace);
  if (control && pair.touch.type === 'tap') {
    memory.observe({ screen, control, effect: effectOf(pair).kind, after: pair.after });
  }
  return entry.note ?? '';
}

async function pairOf(given: z.infer<typeof aStep>, app: string | null, call: Call): Promise<Pair> {
  const session = await sessionOf(given.session_dir, call);
  const { folder, touches } = session;
  const touch = touches[given.step - 1];
  if (!touch) {
    const message = `There is no step ${given.step} in ${folder}. Its steps are 1 to ${touches.length}.`;
    throw new PlayproofError('bad-argument', message);
  }

  const frameOf = (name: string): Promise<Frame> => session.frame(confine(folder, name));
  const frames = {
    before: await frameOf(touch.images.before),
    after: await frameOf(touch.images.after),
  };
  const { describeStill } = await import('./describe-still.ts');
  const before = await describeStill({ frame: frames.before }, app, call);
  const after = await describeStill({ frame: frames.after }, app, call);
  const spot = spotAt(before, isAtPoint(touch) ? touch.down_point : undefined);
  return { session, touch, frames, spot, after };
}

function isAtPoint({ type }: RecordedTouch): boolean {
  return type === 'tap' || type === 'long_press';
}

async function sessionOf(written: string | undefined, { workspace }: Call): Promise<Session> {
  const recordings = recordingsFolder(workspace);
  const path = confine(recordings, written ?? (await Session.newestIn(recordings)).folder);
  const folder = path.endsWith(MANIFEST) ? dirname(path) : path;
  return Session.open(confine(recordings, join(folder, MANIFEST)));
}

function effectOf({ touch, spot, after }: Pair): z.infer<typeof screenEffectSchema> {
  return diffScreens(spot.screen, after, { dragged: touch.type === 'swipe' });
}

/** With a line along a swipe. Red on white shows on any background. */
function ringAround(touch: RecordedTouch): ShowOptions['overlay'] {
  return (canvas, scale) => {
    const [x, y] = scalePoint(touch.down_point, scale);
    canvas.beginPath();
    canvas.arc(x, y, RING_RADIUS, 0, 2 * Math.PI);
    canvas.moveTo(x, y);
    const path = touch.type === 'swipe' ? touch.params.path : [];
    for (const point of path) canvas.lineTo(...scalePoint(point, scale));
    for (const [strokeStyle, lineWidth] of [
      ['#fff', 8],
      ['#e5002b', 4],
    ] as const) {
      Object.assign(canvas, { strokeStyle, lineWidth }).stroke();
    }
  };
}

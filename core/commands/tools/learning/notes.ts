import { z } from 'zod';
import { type AppMemory, writeNote } from '../../../agent/learning/app-memory.ts';
import { PlayproofError } from '../../../base/errors.ts';
import type { DescribedScreen } from '../../../model/described-screen.ts';
import { type KnownControl, type KnownScreen, knownControlSchema } from '../../../model/memory.ts';
import { didYouMean, someOf } from '../../../model/suggest.ts';
import type { Call } from '../../command.ts';
import { deviceId } from '../../devices/device-argument.ts';
import { appPackage } from '../apps/arguments.ts';
import { succeeded } from '../arguments.ts';
import { operatorOf } from '../screen/operator-of.ts';
import { withSeat } from '../seat.ts';
import { defineTool } from '../tool.ts';
import { aNote, appOf, replace } from './arguments.ts';
import { Memories } from './memories.ts';

/** Of controls, in the overview of an app. */
const MOST_NOTES_LISTED = 100;

const screenId = z.string().min(1).max(100).describe('An id from memory_read');
const aKey = z.string().min(1).max(500).describe("A control's semantic_key");

const listedScreen = z.object({
  id: z.string(),
  title: z.string().optional(),
  dialog: z.boolean(),
  note: z.string().optional(),
  updated: z.string(),
  control_count: z.int(),
  controls: z.array(knownControlSchema),
});

export const readMemory = defineTool({
  summary:
    "Read what is remembered: the apps; with package, its screens and notes; with screen too, all that screen's controls.",
  effect: 'read',
  input: z
    .strictObject({ package: appPackage.optional(), screen: screenId.optional() })
    .refine((input) => !input.screen || input.package, '"screen" needs "package"'),
  output: succeeded.extend({
    apps: z.array(z.string()).optional(),
    screens: z.array(listedScreen).optional(),
    truncated: z.literal(true).optional(),
  }),
  async run({ package: app, screen: id }, { workspace }) {
    const memories = workspace.service(Memories);
    if (app === undefined) return { ok: true as const, apps: memories.apps() };
    const memory = await memories.read(app);
    if (id !== undefined) {
      const screen = screenOf(memory, id);
      return { ok: true as const, screens: [listed(screen, screen.controls)] };
    }

    const noted = memory.file.screens.flatMap(({ controls }) =>
      controls.filter(({ note }) => note),
    );
    const shown = new Set(noted.slice(0, MOST_NOTES_LISTED));
    const screens = memory.file.screens.map((screen) =>
      listed(
        screen,
        screen.controls.filter((control) => shown.has(control)),
      ),
    );
    return {
      ok: true as const,
      screens,
      ...(noted.length > shown.size && { truncated: true as const }),
    };
  },
});

const noteInput = z
  .strictObject({
    device_id: deviceId,
    package: appPackage.optional(),
    screen: screenId.optional(),
    key: aKey.optional(),
    note: aNote,
    replace,
  })
  .refine(
    (input) => (input.package === undefined) === (input.screen === undefined),
    'Give both "package" and "screen", or neither for the screen on show',
  )
  .refine((input) => input.note !== '' || input.replace, 'An empty note needs "replace": true');

export const writeMemoryNote = defineTool({
  summary:
    'Write or refine the note on a screen, or with key on its control. Without package and screen, it is the screen on show.',
  effect: 'write',
  input: noteInput,
  output: succeeded.extend({ package: z.string(), note: z.string().nullable() }),
  async plan(input, call) {
    const { app, entryIn } = await addressee(input, call);
    return call.workspace.service(Memories).rehearse(app, (memory) => {
      writeNote(entryIn(memory), input.note, input.replace);
    });
  },
  async run(input, call) {
    const { app, entryIn } = await addressee(input, call);
    return call.workspace.service(Memories).change(app, (memory) => {
      const entry = entryIn(memory);
      writeNote(entry, input.note, input.replace);
      return { ok: true as const, package: app, note: entry.note ?? null };
    });
  },
});

const forgetInput = z
  .strictObject({
    package: appPackage,
    screen: screenId.or(z.literal('all')).describe('An id from memory_read, or "all"'),
    key: aKey.optional(),
  })
  .refine(({ screen, key }) => screen !== 'all' || !key, '"key" needs the id of its screen');

export const forgetMemory = defineTool({
  summary: 'Forget all that is known of one control, of one screen, or of an app.',
  effect: 'write',
  destroys: true,
  input: forgetInput,
  output: succeeded.extend({ screens: z.int(), controls: z.int() }),
  plan: (input, { workspace }) =>
    workspace.service(Memories).rehearse(input.package, (memory) => forget(memory, input)),
  run: (input, { workspace }) =>
    workspace
      .service(Memories)
      .change(input.package, (memory) => ({ ok: true as const, ...forget(memory, input) })),
});

/** Returns how much it has forgotten. */
function forget(
  memory: AppMemory,
  { screen: id, key }: z.infer<typeof forgetInput>,
): { screens: number; controls: number } {
  if (key !== undefined) {
    const screen = screenOf(memory, id);
    screen.controls.splice(screen.controls.indexOf(controlOf(screen, key)), 1);
    return { screens: 0, controls: 1 };
  }
  const screens = id === 'all' ? memory.file.screens : [screenOf(memory, id)];
  for (const screen of screens) memory.forget(screen);
  return { screens: screens.length, controls: screens.flatMap(({ controls }) => controls).length };
}

interface Addressee {
  app: string;
  entryIn: (memory: AppMemory) => KnownScreen | KnownControl;
}

async function addressee(input: z.infer<typeof noteInput>, call: Call): Promise<Addressee> {
  const { package: app, screen: id, key } = input;
  if (app !== undefined && id !== undefined) {
    const entryIn: Addressee['entryIn'] = (memory) =>
      key === undefined ? screenOf(memory, id) : controlOf(screenOf(memory, id), key);
    return { app, entryIn };
  }
  const screen = await screenOnShow(input.device_id, call);
  const keys = screen.controls.map(({ semantic_key }) => semantic_key);
  const control = screen.controls.find(({ semantic_key }) => semantic_key === key);
  if (key !== undefined && !control) throw unknown('control', key, 'on show', keys);
  return { app: appOf(screen), entryIn: (memory) => memory.entryFor(screen, control) };
}

function screenOnShow(device: string | undefined, call: Call): Promise<DescribedScreen> {
  return withSeat(call, device, async (seat) => {
    const operator = await operatorOf(seat);
    return (await operator.observe(call.signal)).screen;
  });
}

function listed(screen: KnownScreen, controls: KnownControl[]): z.infer<typeof listedScreen> {
  const { id, title, dialog, note, updated } = screen;
  return { id, title, dialog, note, updated, control_count: screen.controls.length, controls };
}

function screenOf({ file }: AppMemory, id: string): KnownScreen {
  const screen = file.screens.find((each) => each.id === id);
  if (screen) return screen;
  const ids = file.screens.map((each) => each.id);
  throw unknown('screen', id, `in the memory of ${file.package}`, ids);
}

function controlOf({ id, controls }: KnownScreen, key: string): KnownControl {
  const control = controls.find((each) => each.key === key);
  if (control) return control;
  const keys = controls.map((each) => each.key);
  throw unknown('control', key, `remembered on screen ${id}`, keys);
}

function unknown(kind: string, name: string, where: string, names: string[]): PlayproofError {
  const remedy =
    didYouMean(name, names) ||
    (names.length > 0 ? ` There are: ${someOf(names)}.` : ' There is none.');
  return new PlayproofError('bad-argument', `No ${kind} "${name}" is ${where}.${remedy}`);
}

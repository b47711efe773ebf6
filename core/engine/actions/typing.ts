import type { ParamsOf } from '../../model/task/built-in-actions.ts';
import { CLEARING_KEYS } from '../../model/task/subjects.ts';
import type { Toolkit } from './toolkit.ts';

const KEY = { back: 4, ...CLEARING_KEYS };
/** It is put back after a stop too, when the run's own signal has aborted. */
const RESTORE_MS = 3000;

export async function setTextField(
  kit: Toolkit,
  params: ParamsOf<'set_text_field'>,
): Promise<void> {
  await withInputMethod(kit, params.latin_ime, async () => {
    await kit.tap(params.field, 'field');
    await kit.pause(params.settle_ms);
    if (params.clear > 0) {
      await kit.execute({ type: 'key', params: { keycode: KEY.moveEnd } });
      await kit.execute({ type: 'key', params: { keycode: KEY.delete, repeat: params.clear } });
    }
    await typeAndHideKeyboard(kit, params.text, params.settle_ms);
  });
}

export async function gmCommand(kit: Toolkit, params: ParamsOf<'gm_command'>): Promise<void> {
  const tap = async (role: 'open' | 'input_box' | 'exec_button' | 'close'): Promise<void> => {
    await kit.tap(params[role], role);
    await kit.pause(params.settle_ms);
  };
  await tap('open');
  await withInputMethod(kit, params.latin_ime, async () => {
    await tap('input_box');
    await typeAndHideKeyboard(kit, params.command, params.settle_ms);
  });
  await tap('exec_button');
  await tap('close');
}

async function typeAndHideKeyboard(kit: Toolkit, text: string, settleMs: number): Promise<void> {
  const { phone, signal } = kit.crew;
  await kit.execute({ type: 'input_text', params: { text } });
  await kit.pause(settleMs);
  // With no keyboard up, BACK would go to the game.
  if (!(await phone.keyboard.isShown(signal))) return;
  await kit.execute({ type: 'key', params: { keycode: KEY.back } });
  await kit.pause(settleMs);
}

async function withInputMethod(
  { crew: { phone, signal } }: Toolkit,
  wanted: string | undefined,
  work: () => Promise<void>,
): Promise<void> {
  const previous = wanted && (await phone.keyboard.current(signal));
  if (!wanted || previous === wanted) return work();
  try {
    await phone.keyboard.use(wanted, signal);
    await work();
  } finally {
    if (previous) await phone.keyboard.use(previous, AbortSignal.timeout(RESTORE_MS));
  }
}

import { invoke } from '../../../core/commands/gate.ts';
import { centerOf, formatBox } from '../../../core/model/geometry.ts';
import { quoted } from '../../../core/model/recipe/tokens.ts';
import { EXIT } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { counted, plain } from '../terminal.ts';

export async function dump(invocation: Invocation): Promise<number> {
  const { terminal, flags } = invocation;
  const result = await inWorkspace(invocation, (call) =>
    invoke('device.words', { device_id: flags.device }, call),
  );
  const { dim, yellow } = terminal.colors;
  const source = result.source === 'ocr' ? 'read by OCR' : "of Android's controls";
  terminal.say(`${counted(result.words.length, 'text')}, ${source}`);
  for (const { text, bbox, enabled } of result.words) {
    const place = dim(formatBox(centerOf(bbox)).padEnd(13));
    terminal.say(
      `  ${place}${plain(quoted(text.replace(/\s+/g, ' ')))}${enabled ? '' : yellow(' disabled')}`,
    );
  }
  terminal.result(result);
  return EXIT.ok;
}

export async function keyguard(invocation: Invocation, dismiss: boolean): Promise<number> {
  const { terminal, flags } = invocation;
  const state = await inWorkspace(invocation, (call) =>
    invoke(dismiss ? 'device.wake' : 'device.keyguard', { device_id: flags.device }, call),
  );
  const remedy = state.secure ? 'Unlock it by hand.' : 'Pass the lock with --dismiss.';
  const lock = state.locked ? `locked. ${remedy}` : 'not locked.';
  terminal.say(`The screen is ${state.awake ? 'on' : 'off'}, and the phone is ${lock}`);
  terminal.result(state);
  return state.locked ? EXIT.noDevice : EXIT.ok;
}

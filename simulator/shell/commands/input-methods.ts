import type { Phone } from '../../phone/phone.ts';
import { type Command, CommandFailure, withVerbs } from '../command.ts';

const INPUT_METHODS = [
  'com.android.inputmethod.latin/.LatinIME',
  'com.android.inputmethod.pinyin/.PinyinIME',
] as const;

export const ime: Command = withVerbs({
  set([id = ''], { phone, out }) {
    if (!INPUT_METHODS.some((known) => known === id)) {
      throw new CommandFailure(`Unknown input method ${id} cannot be selected for user #0`, 255);
    }
    phone.inputMethod = id;
    out(`Input method ${id} selected for user #0\n`);
  },
});

export function dumpInputMethod(phone: Phone): string[] {
  return [
    'Current Input Method Manager state:',
    `  mCurMethodId=${currentInputMethod(phone)}`,
    '  mShowRequested=false mShowExplicitlyRequested=false mShowForced=false mInputShown=false',
  ];
}

export function currentInputMethod({ inputMethod }: Phone): string {
  return inputMethod ?? INPUT_METHODS[1];
}

export const KEY = {
  UNKNOWN: 0,
  HOME: 3,
  BACK: 4,
  DPAD_UP: 19,
  DPAD_DOWN: 20,
  DPAD_LEFT: 21,
  DPAD_RIGHT: 22,
  DPAD_CENTER: 23,
  VOLUME_UP: 24,
  VOLUME_DOWN: 25,
  POWER: 26,
  TAB: 61,
  SPACE: 62,
  ENTER: 66,
  DEL: 67,
  MENU: 82,
  MEDIA_PLAY_PAUSE: 85,
  ESCAPE: 111,
  MOVE_END: 123,
  APP_SWITCH: 187,
  SLEEP: 223,
  WAKEUP: 224,
  PASTE: 279,
} as const;

const CODES = new Map<string, number>(Object.entries(KEY));

/** Reads `4`, `BACK` or `KEYCODE_BACK`. As on a phone, anything else is the unknown key. */
export function parseKeycode(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  return CODES.get(text.replace(/^KEYCODE_/, '')) ?? KEY.UNKNOWN;
}

/** Whether the virtual keyboard has a key for the character. */
export function isOnKeyboard(character: string): boolean {
  return /^[ -~\n\t]$/.test(character);
}

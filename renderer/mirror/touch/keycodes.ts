/** Android's codes for the keys that the workbench sends. */
export const KEYCODE = {
  home: 3,
  back: 4,
  up: 19,
  down: 20,
  left: 21,
  right: 22,
  space: 62,
  enter: 66,
  backspace: 67,
  delete: 112,
} as const;

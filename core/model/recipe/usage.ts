/** How each verb is written, and what it does. This file imports nothing, so that help is instant. */
export const VERBS = {
  launch: ['launch PACKAGE [fresh]', 'start an app, or restart it'],
  tap: ['tap "text"', 'tap a text'],
  type: ['type "text"', 'type into the focused field'],
  wait_for: ['wait_for "text" [gone]', 'wait for a text to show, or to go'],
  scroll: ['scroll [down|up|left|right] [to "text"]', 'scroll once, or until a text shows'],
  back: ['back', 'press Back'],
  home: ['home', 'press Home'],
  enter: ['enter', 'press Enter'],
  tap_row: ['tap_row "query"', 'tap the row that fits best'],
  menu_row: ['menu_row "query"', 'tap the menu button of that row'],
  guard: ['guard "text"', 'fail if a text shows'],
  playing: ['playing ["query"]', 'ask the media session what plays'],
} as const;
export type Verb = keyof typeof VERBS;

/** The lines that are no step of their own. */
export const DIRECTIVES = {
  expect_change: 'expect_change 3s [retry N]',
  param: 'param NAME "default"',
  text_sweep: 'text_sweep [no SCRIPT]... [ignore "text"]...',
  timeout: 'timeout 2m',
  step_timeout: 'step_timeout 10s',
  version: 'version 1',
} as const;
export type Directive = keyof typeof DIRECTIVES;

export function isVerb(word: string): word is Verb {
  return Object.hasOwn(VERBS, word);
}

export function isDirective(word: string): word is Directive {
  return Object.hasOwn(DIRECTIVES, word);
}

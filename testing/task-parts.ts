// Short ways to write tasks in tests.

export const TAP = { type: 'click', target: 'recognized' };
export const NONE = { type: 'none' };
export const ALWAYS = { type: 'always' };

export function text(expected: string, more: object = {}): object {
  return { type: 'ocr', expected, match: 'exact', ...more };
}

/** A node that taps a text. */
export function tap(expected: string, more: object = {}): object {
  return { recognition: text(expected), action: TAP, ...more };
}

/** A node that only waits for a text. */
export function see(expected: string, more: object = {}): object {
  return { recognition: text(expected), action: NONE, ...more };
}

/** A node that acts at once. */
export function act(type: string, params: object = {}, more: object = {}): object {
  return { recognition: ALWAYS, action: { type, params }, ...more };
}

/** A task that begins at its first node. */
export function taskOf(nodes: Record<string, object>, more: object = {}): object {
  return { entry: Object.keys(nodes)[0], nodes, ...more };
}

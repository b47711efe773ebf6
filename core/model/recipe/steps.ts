import { LIMITS } from '../../base/limits.ts';
import type { JsonObject } from '../json-value.ts';
import { DIRECTIONS } from '../task/built-in-actions.ts';
import { checkRecognition } from '../task/check-recognition.ts';
import { MATCH_MODES, type MatchMode } from '../text-match.ts';
import type { LineReader } from './line-reader.ts';
import type { Verb } from './usage.ts';

const ALWAYS = { type: 'always' };
const TAP = { type: 'click', target: 'recognized' };
const KEYS = { home: 3, back: 4, enter: 66 };

/** The options that may end a step. */
interface Ending {
  timeout_ms?: number;
  else?: string;
}

/** Reads the rest of a verb's line, and gives its node as a JSON task would have it. */
export const STEPS: Record<Verb, (line: LineReader) => JsonObject> = {
  launch(line) {
    const params = { package: line.package(), force_stop: line.keyword('fresh') !== undefined };
    return custom('launch_app', { ...params, settle_ms: 0 }, endingOf(line));
  },
  tap(line) {
    const recognition = { ...textOf(line, 'exact'), enabled: true };
    return { recognition, action: TAP, ...endingOf(line, 'within') };
  },
  type(line) {
    const action = { type: 'input_text', params: { text: line.text('the text to type') } };
    return { recognition: ALWAYS, action, ...endingOf(line) };
  },
  wait_for(line) {
    const recognition = {
      ...textOf(line, 'contains'),
      ...(line.keyword('gone') && { inverse: true }),
    };
    return { recognition, action: { type: 'none' }, ...endingOf(line, 'within') };
  },
  scroll(line) {
    const direction = line.keyword(...DIRECTIONS) ?? 'down';
    if (!line.keyword('to')) return custom('scroll', { direction }, endingOf(line));
    const until = textOf(line, 'contains');
    return timed('scroll', { direction, until }, endingOf(line, 'within'));
  },
  back: (line) => press(KEYS.back, line),
  home: (line) => press(KEYS.home, line),
  enter: (line) => press(KEYS.enter, line),
  tap_row: (line) => tapRow(line, {}),
  menu_row: (line) => tapRow(line, { menu: true }),
  guard(line) {
    const recognition = textOf(line, 'contains');
    const { else: message } = endingOf(line);
    return custom('guard', { recognition, ...(message && { message }) }, {});
  },
  playing(line) {
    const params = line.hasText('within', 'else') ? { expected: soughtOf(line, 'a query') } : {};
    return timed('playing', params, endingOf(line, 'within'));
  },
};

function endingOf(line: LineReader, ...timing: 'within'[]): Ending {
  const ending: Ending = {};
  for (let option; (option = line.keyword('else', ...timing));) {
    const key = option === 'else' ? 'else' : 'timeout_ms';
    if (key in ending) throw line.fault(`"${option}" is given twice. Remove one.`);
    if (option === 'else') ending.else = line.text('the reason');
    else ending.timeout_ms = line.duration();
  }
  return ending;
}

function soughtOf(line: LineReader, what: string): string {
  const text = line.text(what);
  if (text.length <= LIMITS.expectedCharacters) return text;
  throw line.fault(
    `This is longer than ${LIMITS.expectedCharacters} characters. Give a part of it.`,
  );
}

function textOf(line: LineReader, usual: MatchMode): JsonObject {
  const expected = soughtOf(line, 'a text');
  const match = line.keyword('match') ? line.choice(MATCH_MODES) : usual;
  const [fault] = expected.includes('${')
    ? []
    : checkRecognition({ type: 'text', expected, match, threshold: 0 });
  if (fault) throw line.fault(fault.message.replace('"expected"', 'The text'));
  return { type: 'text', expected, match };
}

function tapRow(line: LineReader, part: JsonObject): JsonObject {
  const recognition = { type: 'row', expected: soughtOf(line, 'a query'), ...part };
  return { recognition, action: TAP, ...endingOf(line, 'within') };
}

function press(keycode: number, line: LineReader): JsonObject {
  const action = { type: 'key', params: { keycode } };
  // Back on an app's first screen closes it, as the author meant.
  return {
    recognition: ALWAYS,
    action,
    ...(keycode === KEYS.back && { may_exit: true }),
    ...endingOf(line),
  };
}

function custom(name: string, params: JsonObject, ending: Ending): JsonObject {
  return { recognition: ALWAYS, action: { type: 'custom', name, params }, ...ending };
}

/** An action that does its own waiting. */
function timed(name: string, params: JsonObject, { timeout_ms, ...ending }: Ending): JsonObject {
  return custom(name, { ...params, timeout_ms }, ending);
}

import type { Box } from '../../model/geometry.ts';
import {
  describeComparison,
  expectsNoChange,
  holds,
  NUMBER_PATTERN,
} from '../../model/readings.ts';
import { didYouMean } from '../../model/suggest.ts';
import type { ParamsOf } from '../../model/task/built-in-actions.ts';
import { compilePattern } from '../../model/text-match.ts';
import { failure, type Toolkit } from './toolkit.ts';

interface Source {
  roi: Box;
  pattern?: string;
}

/** Texts that a run has read, and where it read them. */
export class Variables {
  readonly values = new Map<string, string>();
  readonly sources = new Map<string, Source>();
}

/** A counter that rolls must show the same for this long. */
const STEADY_MS = 250;

export async function remember(
  kit: Toolkit,
  { variable, timeout_ms, ...source }: ParamsOf<'remember'>,
): Promise<void> {
  const { text, isAccepted } = await readUntil(kit, source, timeout_ms, () => true);
  if (!isAccepted) throw failure(`"${variable}" does not hold still. It last read "${text}".`);
  kit.crew.variables.values.set(variable, text);
  kit.crew.variables.sources.set(variable, source);
  kit.lines.push(`${variable} is ${text}.`);
}

export async function compare(kit: Toolkit, params: ParamsOf<'compare'>): Promise<void> {
  const { values, sources } = kit.crew.variables;
  const { variable, timeout_ms, roi = sources.get(variable)?.roi } = params;
  const before = values.get(variable);
  if (before === undefined || !roi) {
    const remedy = didYouMean(variable, values.keys()) || ' Put a "remember" step before this one.';
    throw failure(`Nothing has been remembered as "${variable}" in this run.${remedy}`);
  }

  const source = { roi, pattern: sources.get(variable)?.pattern };
  const isRight = (now: string): boolean => holds(params, before, now);
  // A change may come late, so only the whole time can show that there is none.
  const staysPut = expectsNoChange(params);
  const settles = staysPut ? (now: string): boolean => !isRight(now) : isRight;
  const { text, isAccepted } = await readUntil(kit, source, timeout_ms, settles);
  const story = `${variable} was ${before}, and is ${text}.`;
  if (!isRight(text) || !(isAccepted || staysPut)) {
    throw failure(`${story} It should have ${describeComparison(params)}.`);
  }
  kit.lines.push(story);
}

/** Until the same acceptable text has been read twice: a counter may roll through the right value. */
async function readUntil(
  kit: Toolkit,
  { roi, pattern = NUMBER_PATTERN }: Source,
  timeoutMs: number,
  accepts: (text: string) => boolean,
): Promise<{ text: string; isAccepted: boolean }> {
  const { clock } = kit.crew;
  const deadline = clock.now() + Math.max(timeoutMs, STEADY_MS);
  for (let previous: string | undefined; ; await kit.pause(STEADY_MS)) {
    const isLast = clock.now() >= deadline;
    const sighting = await kit.look({
      type: 'ocr',
      expected: pattern,
      match: 'regex',
      threshold: 1,
      roi,
    });
    const found = compilePattern(pattern).exec(sighting.hit?.text.normalize('NFKC') ?? '');
    const text = sighting.hit ? (found?.[1] ?? found?.[0] ?? sighting.hit.text) : undefined;
    const isAccepted = text !== undefined && text === previous && accepts(text);
    if (text !== undefined && (isAccepted || isLast)) return { text, isAccepted };
    if (!sighting.hit && (isLast || sighting.miss.futile)) {
      throw failure(
        `There is nothing to read: ${sighting.miss.reason.replace(/^text ".*?" not found: /, '')}.`,
      );
    }
    previous = text;
  }
}

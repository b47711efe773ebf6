import { z } from 'zod';
import { DAY_MS } from '../../base/clock.ts';
import { PlayproofError } from '../../base/errors.ts';
import { formatCount, LIMITS } from '../../base/limits.ts';
import { entryOf } from '../../base/maps.ts';
import { freeName } from '../../model/edit/graph-edits.ts';
import { milliseconds } from '../../model/fields.ts';
import type { JsonObject } from '../../model/json-value.ts';
import { rationedSuggester, type Suggester } from '../../model/suggest.ts';
import { TASK_VERSION } from '../../model/task/task.ts';
import { convertAction } from './actions.ts';
import { anyNumber, Fields, flag, type ImportNote, listOf, text, whole } from './fields.ts';
import { convertRecognition, type Surroundings } from './recognitions.ts';

export interface Pipeline extends Omit<Surroundings, 'written' | 'count'> {
  nodes: ReadonlyMap<string, JsonObject>;
  entry: string;
}

interface Link {
  name: string;
  isCall: boolean;
}

/** One node, with the timing that MaaFramework keeps on a parent and Playproof on its candidates. */
interface Draft {
  fields: Fields;
  body: JsonObject;
  next: Link[];
  onError: Link[];
  timeout: number;
  isEnabled: boolean;
  isSub: boolean;
}

const DEFAULT_TIMEOUT_MS = 20_000;
const DEFAULT_DELAY_MS = 200;
/** Pipelines loop freely, and have no such limit. */
const MAX_STEPS = 100_000;

const linkSchema = z.union([
  z.string(),
  z
    .object({ name: z.string(), jump_back: z.boolean().optional(), anchor: z.boolean().optional() })
    .transform(
      ({ name, jump_back, anchor }) =>
        `${jump_back ? '[JumpBack]' : ''}${anchor ? '[Anchor]' : ''}${name}`,
    ),
]);
const linksSchema = listOf(linkSchema);
const freezesSchema = z.union([
  z.number().transform((time) => ({ time, timeout: DEFAULT_TIMEOUT_MS })),
  z.object({ time: z.number().default(1), timeout: z.int().min(0).default(DEFAULT_TIMEOUT_MS) }),
]);

export function convertPipeline(pipeline: Pipeline): { task: JsonObject; notes: ImportNote[] } {
  const notes: ImportNote[] = [];
  const written = (name: string): JsonObject | undefined => pipeline.nodes.get(name);
  const around = { ...pipeline, written, count: recognitionCounter() };
  const drafts = new Map<string, Draft>();
  for (const [name, node] of pipeline.nodes) {
    drafts.set(name, draftOf(new Fields(name, node, pipeline.defaults, notes), around));
  }
  const suggest = rationedSuggester();
  for (const draft of drafts.values()) {
    draft.next = usable(draft.next, 'next', draft, drafts, suggest);
    draft.onError = usable(draft.onError, 'on_error', draft, drafts, suggest);
  }
  for (const [name, draft] of new Map(drafts)) addRecovery(name, draft, drafts);

  const parents = new Map<string, Draft[]>();
  for (const draft of drafts.values()) {
    for (const { name } of draft.next) entryOf(parents, name, () => []).push(draft);
  }
  const nodes = [...drafts].map(([name, draft]) => [
    name,
    finished(draft, parents.get(name) ?? []),
  ]);
  const task = {
    schema_version: TASK_VERSION,
    description: 'Imported from a MaaFramework pipeline.',
    entry: pipeline.entry,
    screen: [pipeline.screen.width, pipeline.screen.height],
    max_steps: MAX_STEPS,
    back_fallback: false,
    defaults: { timeout_ms: DEFAULT_TIMEOUT_MS, post_delay_ms: DEFAULT_DELAY_MS },
    nodes: Object.fromEntries(nodes) as JsonObject,
  };
  return { task, notes };
}

function recognitionCounter(): Surroundings['count'] {
  let made = 0;
  return (node, recognitions) => {
    made += recognitions;
    if (made <= LIMITS.importedRecognitions) return;
    const message =
      `At the node "${node}", the pipeline comes to more than ${formatCount(LIMITS.importedRecognitions)} recognitions, ` +
      'as each node or folder that it names is copied. Import fewer of its files at a time.';
    throw new PlayproofError('invalid-file', message);
  };
}

function draftOf(fields: Fields, around: Surroundings): Draft {
  const sought = convertRecognition(fields, around);
  const action = convertAction(fields, sought, around.screen);
  const delay = fields.take('post_delay', milliseconds);
  const body = {
    description: fields.take('doc', text),
    recognition: sought.recognition,
    action,
    post_delay_ms: delay === DEFAULT_DELAY_MS ? undefined : delay,
    wait_still: waitStillOf(fields),
  };
  // Playproof looks at each new frame, and waits for a target to rest before it taps.
  fields.take('rate_limit', anyNumber);
  if (fields.take('pre_delay', anyNumber))
    fields.note(
      'pre_delay',
      'There is no pause before an action. A tap waits for its target to rest.',
    );

  const linksAt = (key: string): Link[] =>
    (fields.take(key, linksSchema) ?? []).flatMap((link) => parseLink(link, key, fields));
  const interrupts = linksAt('interrupt').map((link) => ({ ...link, isCall: true }));
  const timeout = fields.take('timeout', whole) ?? DEFAULT_TIMEOUT_MS;
  const draft = {
    fields,
    body,
    next: [...linksAt('next'), ...interrupts],
    onError: linksAt('on_error'),
    timeout: timeout < 0 ? DAY_MS : timeout,
    isEnabled: fields.take('enabled', flag) ?? true,
    isSub: fields.take('is_sub', flag) ?? false,
  };
  fields.finish();
  const stops = fields.take('action', z.unknown()) === 'StopTask';
  return stops ? { ...draft, next: [], onError: [] } : draft;
}

function waitStillOf(fields: Fields): JsonObject | undefined {
  const { time = 0, timeout = 0 } = fields.take('post_wait_freezes', freezesSchema) ?? {};
  if (time <= 0) return undefined;
  fields.note(
    'post_wait_freezes',
    'It becomes wait_still, which watches the whole screen and not only the hit.',
  );
  // A screen with any animation is never still, and then the whole of this is spent.
  return { interval_ms: Math.ceil(time), timeout_ms: Math.min(timeout, Math.ceil(time) + 2000) };
}

function parseLink(written: string, key: string, fields: Fields): Link[] {
  const [, marks = '', name = ''] = /^((?:\[(?:JumpBack|Anchor)\])*)(.*)$/s.exec(written) ?? [];
  if (!marks.includes('[Anchor]')) return [{ name, isCall: marks !== '' }];
  fields.note(key, `The anchor "${name}" is bound only while a pipeline runs, so it is left out.`);
  return [];
}

function usable(
  links: Link[],
  key: string,
  { fields }: Draft,
  drafts: Map<string, Draft>,
  suggest: Suggester,
): Link[] {
  return links.flatMap(({ name, isCall }) => {
    const target = drafts.get(name);
    if (target?.isEnabled) return { name, isCall: isCall || target.isSub };
    const why = target ? 'is disabled' : 'is in none of the files';
    fields.note(
      key,
      `"${name}" ${why}, so the link is left out.${target ? '' : suggest(name, drafts.keys())}`,
    );
    return [];
  });
}

/** `on_timeout` names one node, so a list, or a call, gets a node that leads to it. */
function addRecovery(name: string, draft: Draft, drafts: Map<string, Draft>): void {
  const [first, ...more] = draft.onError;
  if (!first) return;
  draft.fields.note(
    'on_error',
    'It is taken after a timeout, with a finding, and not after a failed action.',
  );
  if (more.length === 0 && !first.isCall) return;
  const hub = freeName(`${name} on error`, (each) => drafts.has(each));
  const body = { recognition: { type: 'always' }, action: { type: 'none' }, post_delay_ms: 0 };
  drafts.set(hub, { ...draft, body, next: draft.onError, onError: [] });
  draft.onError = [{ name: hub, isCall: false }];
}

function finished({ fields, body, next, timeout: own }: Draft, parents: Draft[]): JsonObject {
  const timeouts = new Set(parents.length > 0 ? parents.map(({ timeout }) => timeout) : [own]);
  const timeout = Math.max(...timeouts);
  if (timeouts.size > 1)
    fields.note(
      'timeout',
      `The nodes before it disagree, so it is awaited for the longest, ${timeout} ms.`,
    );
  const recoveries = new Set(parents.map(({ onError }) => onError[0]?.name));
  const on_timeout = [...recoveries].find(Boolean);
  if (recoveries.size > 1)
    fields.note(
      'on_error',
      `The nodes before it disagree, so from all of them a timeout leads to "${on_timeout}".`,
    );

  const names = (links: Link[]): string[] | undefined =>
    links.length > 0 ? [...new Set(links.map(({ name }) => name))] : undefined;
  return {
    ...body,
    next: names(next),
    calls: names(next.filter(({ isCall }) => isCall)),
    on_timeout,
    timeout_ms: timeout === DEFAULT_TIMEOUT_MS ? undefined : timeout,
  };
}

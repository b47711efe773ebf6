import { type DraftStep, draftStep } from '../model/edit/draft-step.ts';
import { linearDraft } from '../model/edit/linear-draft.ts';
import { clamp } from '../model/geometry.ts';
import type { JsonObject } from '../model/json-value.ts';
import type { Frame } from '../vision/frame.ts';
import type { Deed, Launch } from './deeds.ts';
import { drafterFor, type SaveTemplate, type Sight } from './recording/draft-task.ts';

/** The time between two deeds is mostly an agent's thinking, and says little of the game. */
const WAITED_MS = { least: 1000, most: 10_000 };

/** What a last node does: wait for the screen that the deeds led to, or stay for a crash. */
export interface End {
  screen?: Frame;
  watchMs?: number;
}

/** Time for a crash to happen, and to reach the log. */
export const CRASH_WATCH_MS = 3000;

/** The nodes that do the deeds again, each once it sees what was seen then, and their task. */
export async function draftFromDeeds(
  deeds: readonly [Deed, ...Deed[]],
  sight: Sight,
  saveTemplate: SaveTemplate,
  end: End = {},
): Promise<{ text: string; nodes: JsonObject[]; params: string[] }> {
  const dumps = new Map(deeds.map(({ before, dump }) => [before, dump]));
  const drafter = drafterFor(sight, saveTemplate, (frame) => dumps.get(frame));
  const nodes: JsonObject[] = [];
  let last: DraftStep<Frame> | undefined;
  let lastAt = deeds[0].at;

  const params = paramsForSecrets(deeds);

  for (const [index, { what: done, mayQuit, before: picture, earlier, at }] of deeds.entries()) {
    const what = withPlaceholder(done, params);
    sight.signal.throwIfAborted();
    const waitedMs = clamp(at - lastAt, WAITED_MS.least, WAITED_MS.most);
    lastAt = at;
    if (what.kind === 'launch') {
      last = undefined;
      nodes.push(launchNode(what));
    } else {
      last = await draftStep(drafter, what, { picture, earlier, waitedMs }, last);
      const next = deeds[index + 1];
      const hasLeft = next ? next.what.kind === 'launch' : !end.screen;
      nodes.push(mayQuit && hasLeft ? { ...last.node, may_exit: true } : last.node);
    }
  }
  const [landmark] = end.screen
    ? (await drafter.propose(end.screen, { kind: 'screen', avoid: last?.touched })).options
    : [];
  if (landmark) {
    nodes.push({ recognition: await drafter.saveAnchor(landmark, ''), action: { type: 'none' } });
  }
  if (end.watchMs !== undefined) nodes.push(watchNode(end.watchMs));
  // The launcher may be upright while the game is on its side.
  const { size } = (deeds.find(({ what }) => what.kind !== 'launch') ?? deeds[0]).before;
  const blanks = Object.fromEntries([...params.values()].map((name) => [name, '']));
  const fields = params.size > 0 ? { params: blanks } : {};
  return {
    text: linearDraft(nodes, [size.width, size.height], 'step', fields),
    nodes,
    params: [...params.values()],
  };
}

/** The name of the parameter that is to stand for each secret that was typed. */
function paramsForSecrets(deeds: readonly Deed[]): Map<string, string> {
  const secrets = new Set(
    deeds.flatMap(({ what, isSecret }) => (isSecret && what.kind === 'text' ? [what.text] : [])),
  );
  const nameAt = (at: number): string => (at === 0 ? 'password' : `password_${at + 1}`);
  return new Map([...secrets].map((secret, at) => [secret, nameAt(at)]));
}

/** @param params The names of the parameters that stand for secrets, by those secrets. */
function withPlaceholder(what: Deed['what'], params: Map<string, string>): Deed['what'] {
  if (what.kind !== 'text' || params.size === 0) return what;
  const name = params.get(what.text);
  // Any other text must not be read as a placeholder, so its "${" becomes "$${".
  return { ...what, text: name ? `\${${name}}` : what.text.replace(/\$\{/g, '$$$&') };
}

function launchNode(launch: Launch): JsonObject {
  const params = { package: launch.package, force_stop: launch.isCold, settle_ms: 0 };
  return {
    recognition: { type: 'always' },
    action: { type: 'custom', name: 'launch_app', params },
  };
}

function watchNode(duration_ms: number): JsonObject {
  return {
    comment: 'The run reports the crash while it waits here. Once that is fixed, it finds nothing.',
    recognition: { type: 'always' },
    action: { type: 'wait', params: { duration_ms } },
  };
}

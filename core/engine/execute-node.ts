import { isDeviceProblem, PlayproofError } from '../base/errors.ts';
import { sleep } from '../base/waiting.ts';
import type { Hit } from '../model/sighting.ts';
import { isHandOff } from '../model/task/action.ts';
import type { TaskNode } from '../model/task/task.ts';
import { Interruption } from './actions/toolkit.ts';
import { type Acted, actExpectingChange } from './change/expect-change.ts';
import type { Crew } from './crew.ts';
import type { Entry } from './find-next.ts';
import { marksOfHit } from './marks.ts';
import { because, type Failure, type Skip, strongestOf } from './run-context.ts';
import { waitUntilStill } from './settle.ts';

export interface HandOff {
  kind: 'handoff';
  node: string;
  instruction: string;
}

/** Does what a node says once it has been recognised. Undefined means: go on to its `next`. */
export async function executeNode(
  crew: Crew,
  entry: Entry,
): Promise<Skip | Failure | HandOff | undefined> {
  const { journal, eyes, crashes, processes, watchdogs, clock, signal } = crew;
  const { name, action, finding, may_exit, post_delay_ms, wait_still } = entry.node;
  if (finding) {
    journal.finding(
      { type: 'anomaly_node', ...finding, marks: marksOfHit(entry.hit) },
      await entry.look.frame(),
    );
  }
  if (isHandOff(action)) {
    journal.emit({ event: 'agent_handoff', node: name });
    return { kind: 'handoff', node: name, instruction: action.text };
  }

  const failure = await (may_exit ? processes.excusing(() => act(crew, entry)) : act(crew, entry));
  if (failure) return blame(crew, failure);

  const effects = [await crashes.check(), await watchdogs.check(eyes.look())];
  await sleep(clock, post_delay_ms, signal);
  if (wait_still) {
    journal.emit({
      event: 'waited_still',
      node: name,
      ...(await waitUntilStill(crew, eyes, wait_still)),
    });
  }
  if (post_delay_ms > 0 || wait_still) effects.push(await watchdogs.check(eyes.look()));
  return strongestOf(effects);
}

/** A crash, or the phone itself, may be why an action failed. */
async function blame(
  { crashes, disturbances }: Crew,
  failure: Skip | Failure,
): Promise<Skip | Failure> {
  const skip = await crashes.check();
  if (failure.kind === 'failure' && !crashes.sawCrash) await disturbances.assertGameIsToBlame();
  return skip ?? failure;
}

async function act(crew: Crew, entry: Entry): Promise<Skip | Failure | undefined> {
  const { node } = entry;
  const once = (hit: Hit): Promise<Acted> => perform(crew, node, hit);
  try {
    if (!node.expect_change) return (await once(entry.hit)).failure;
    return await actExpectingChange(crew, entry, node.expect_change, once);
  } catch (error) {
    if (error instanceof Interruption) return error.effect;
    throw error;
  }
}

/** Of repeated shots, the last decides. */
async function perform({ journal, hands }: Crew, node: TaskNode, hit: Hit): Promise<Acted> {
  const heading = `Action failed at node '${node.name}'`;
  const event = { event: 'action', node: node.name, type: node.action.type } as const;
  let acted: Acted = {};
  try {
    for await (const shot of hands.perform(node.action, hit)) {
      journal.emit({ ...event, ...shot });
      const { ok, stderr } = shot.result;
      const error = because(node.else, `${heading}: ${stderr}`);
      acted = ok ? { point: shot.point } : { failure: { kind: 'failure', error } };
    }
  } catch (cause) {
    if (!isDeviceProblem(cause)) throw cause;
    journal.emit({ ...event, result: { ok: false, stdout: '', stderr: cause.message } });
    throw new PlayproofError(cause.code, `${heading}: ${cause.message}`, { cause });
  }
  return acted;
}

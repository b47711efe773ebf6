import { basename } from 'node:path';
import { z } from 'zod';
import { isDeviceProblem, lineOfError, messageOf } from '../../base/errors.ts';
import { catchingStrayErrors, warnOf } from '../../base/stray-errors.ts';
import { abortable, follow } from '../../base/waiting.ts';
import type { PluggedAction } from '../../model/plugged-action.ts';
import type { ActionContext } from '../../model/plugin-api.ts';
import { recognitionSchema } from '../../model/task/recognition.ts';
import { failure, Interruption, parseOrFail, type Toolkit } from './toolkit.ts';

const TIMEOUT_MS = 300_000;

const outcomeSchema = z
  .object({ ok: z.boolean(), stdout: z.string().optional(), stderr: z.string().optional() })
  .nullish();

export async function runPluginAction(
  kit: Toolkit,
  name: string,
  { handler, file, timeout_ms = TIMEOUT_MS }: PluggedAction,
  params: Record<string, unknown>,
): Promise<void> {
  const { clock, signal } = kit.crew;
  // A handler that forgets to await must not go on tapping during later steps.
  const running = new AbortController();
  const unfollow = follow(running, signal);
  const overdue = failure(`it took over ${timeout_ms} ms. Register it with a higher timeout_ms.`);
  const cancelLimit = clock.at(clock.now() + timeout_ms, () => running.abort(overdue));
  const onStrayError = (error: unknown): void => {
    if (!running.signal.aborted) running.abort(error);
    else if (error !== running.signal.reason) warnOf(file)(error);
  };
  const acting = new Set<object>();
  try {
    const context = contextOf(kit, acting, running.signal);
    const work = catchingStrayErrors(onStrayError, async () => handler(context, params));
    const returned: unknown = await abortable(work, running.signal);
    if (acting.size > 0) throw failure('it returned before its "execute" had ended. Await that.');
    const { data: outcome, success } = outcomeSchema.safeParse(returned);
    if (!success) throw failure('it must return nothing, or {ok, stdout, stderr}.');
    if (outcome?.stdout) kit.lines.push(outcome.stdout);
    if (outcome?.ok === false) throw failure(outcome.stderr ?? 'it gave no reason.');
  } catch (error) {
    if (signal.aborted || isDeviceProblem(error) || error instanceof Interruption) throw error;
    const line = lineOfError(error, basename(file));
    const place = line === undefined ? '' : ` at ${file}:${line}`;
    throw failure(`The action "${name}" failed${place}: ${messageOf(error)}`);
  } finally {
    running.abort(failure(`The action "${name}" has ended.`));
    cancelLimit();
    unfollow();
  }
}

/** @param acting Is kept filled with the actions that are under way. */
function contextOf(kit: Toolkit, acting: Set<object>, signal: AbortSignal): ActionContext {
  const { phone, variables } = kit.crew;
  const whileRunning = <Result>(work: () => Promise<Result>): Promise<Result> => {
    const done = signal.aborted ? Promise.reject(signal.reason) : work();
    // One that the handler does not await must not bring the process down.
    done.catch(() => {});
    return done;
  };
  return {
    deviceId: phone.serial,
    hit: structuredClone(kit.hit),
    variables: variables.values,
    signal,
    capture: () =>
      whileRunning(async () => {
        const { width, height, rgba } = await phone.screen.capture(signal);
        return { width, height, channels: 4, data: rgba };
      }),
    recognize: (written) =>
      whileRunning(async () => {
        const sighting = await kit.look(parseOrFail(recognitionSchema, written));
        if (!sighting.hit && sighting.miss.futile) throw failure(`${sighting.miss.reason}.`);
        return sighting.hit;
      }),
    execute: (action, hit) =>
      whileRunning(() => {
        acting.add(action);
        return kit.execute(action, hit, signal).finally(() => acting.delete(action));
      }),
    toTask: (point) => whileRunning(() => kit.onTask(point)),
    log: (line) => void kit.lines.push(String(line)),
  };
}

import { Deeds } from '../../agent/deeds.ts';
import { Explorer } from '../../agent/explore/explorer.ts';
import type { Operator } from '../../agent/screen/operator.ts';
import { follow } from '../../base/waiting.ts';
import { COMPLETED, endingOfError, STOPPED } from '../../engine/endings.ts';
import type { Journal } from '../../engine/journal.ts';
import { FlightRecorder } from '../../evidence/recorder/flight-recorder.ts';
import type { Ending } from '../../model/run-result.ts';
import type { Call } from '../command.ts';
import { openRun } from '../runs/open-run.ts';
import { operatorOf } from '../tools/screen/operator-of.ts';
import type { Seat } from '../tools/seat.ts';
import type { Exploration, ExploreInput } from './explore-command.ts';
import { Logbook } from './logbook.ts';
import { terrainOf } from './terrain.ts';

/** One exploration on a device that the caller holds, with a run's recorders around it. */
export async function playExploration(
  name: string,
  input: ExploreInput,
  seat: Seat,
  call: Call,
): Promise<Exploration> {
  const { workspace, signal } = call;
  const operator = await operatorOf(seat);
  const { crashes } = operator;
  await crashes.start(signal);
  // What an agent's last action set off is not this run's to report.
  await crashes.take(signal);

  const { findings } = workspace.project.config;
  const flight = findings.enabled ? new FlightRecorder(seat.open, crashes.entries, findings) : null;
  crashes.filesFindings = false;
  try {
    const { recorder, journal } = await openRun(
      { subject: { name }, device: seat.open.device, flight, exportTo: input.export_to },
      call,
    );

    const orders = { app: input.package, savesTasks: input.save_tasks };
    const logbook = new Logbook(orders, journal, recorder, call);
    const ending = await explore(input, { seat, operator, journal, logbook }, signal);
    await logbook.close();
    journal.emit({ event: 'run_finished', ...ending });
    const result = await recorder.seal(ending, signal);
    const saved_tasks = [...logbook.savedTasks].map(([finding, task]) => ({ finding, task }));
    return { ...result, saved_tasks };
  } finally {
    crashes.filesFindings = true;
    flight?.close();
    seat.part(Deeds).forget();
  }
}

interface Party {
  seat: Seat;
  operator: Operator;
  journal: Journal;
  logbook: Logbook;
}

/** It never throws: whatever cuts it short is its ending. */
async function explore(
  { package: app, max_actions, max_seconds, seed, spend, until_crash }: ExploreInput,
  { seat, operator, journal, logbook }: Party,
  stop: AbortSignal,
): Promise<Ending> {
  const { facts, input } = seat.open.device;
  const running = new AbortController();
  const { signal } = running;
  const unfollow = follow(running, stop, seat.ended);
  const stopListening = seat.notices.add((notice) => journal.emit({ event: 'notice', ...notice }));
  try {
    journal.emit({ event: 'device_described', facts: await facts.device(signal) });
    journal.emit({ event: 'app_identified', app: await facts.app(app, signal) });
    void input.keepAwake(signal);
    const budget = { actions: max_actions, seconds: max_seconds };
    const orders = { budget, seed, maySpend: spend, endsAtCrash: until_crash };
    const ended = await new Explorer(terrainOf(seat, operator, app, signal), orders, logbook).run();
    journal.emit({ event: 'mapped', ended });
    return COMPLETED;
  } catch (error) {
    if (stop.aborted) return STOPPED;
    const ending = endingOfError(error);
    const extra = ending.cause && { cause: ending.cause };
    journal.finding({
      type: 'task_failure',
      severity: 'error',
      message: ending.error ?? '',
      extra,
    });
    return ending;
  } finally {
    running.abort();
    unfollow();
    stopListening();
  }
}

import { basename, resolve } from 'node:path';
import { PlayproofError } from '../../../core/base/errors.ts';
import { follow, unstoppable, untilAborted } from '../../../core/base/waiting.ts';
import type { Call } from '../../../core/commands/command.ts';
import { invoke } from '../../../core/commands/gate.ts';
import { checkDraftName } from '../../../core/commands/recording/saving-commands.ts';
import { RECORDING_COMMANDS } from '../../../core/commands/recording/table.ts';
import type { OutputOf } from '../../../core/commands/table.ts';
import type { RecordingStatus } from '../../../core/model/recording.ts';
import { EXIT, exitCodeOfError } from '../exit-codes.ts';
import { inWorkspace, type Invocation } from '../invocation.ts';
import { plain, type Terminal } from '../terminal.ts';
import { describeDraft, describeReplay, describeTouch } from '../views/recording.ts';

export interface RecordFlags {
  replay?: boolean;
  from?: string;
  overwrite?: boolean;
}

interface Saved {
  task: OutputOf<'recording.draft'>;
  replay?: OutputOf<'recording.replay'>;
}

/** Ctrl-C is how a recording is meant to end, so it is then saved, and the exit code is 0. */
export function record(
  invocation: Invocation,
  name: string | undefined,
  flags: RecordFlags,
): Promise<number> {
  const { terminal, signal } = invocation;
  return inWorkspace(invocation, async (call) => {
    // A name that will not do is refused before anybody has played for it.
    if (name !== undefined) checkDraftName(call.workspace, name, flags.overwrite ?? false);
    if (flags.from !== undefined) {
      terminal.result(await save(resolve(flags.from), name, flags, terminal, call));
      return EXIT.ok;
    }

    const recording = await recordUntilStopped(invocation, call);
    const { session_dir, gesture_count, warning } = recording;
    if (warning) terminal.warn(terminal.colors.yellow(plain(warning)));
    const ending = signal.aborted ? EXIT.ok : EXIT.noDevice;
    if (gesture_count === 0) {
      terminal.result(recording);
      return ending || EXIT.failed;
    }
    try {
      const afterwards = { ...call, signal: unstoppable() };
      terminal.result({
        ...recording,
        ...(await save(session_dir, name, flags, terminal, afterwards)),
      });
      return ending;
    } catch (error) {
      // Thrown after Ctrl-C, it would be taken for the stop itself.
      if (!(error instanceof PlayproofError)) throw error;
      terminal.warn(plain(`${error.message}\nThe recording is kept. Use: --from "${session_dir}"`));
      terminal.result({ ...recording, ok: false, code: error.code, error: error.message });
      return exitCodeOfError(error);
    }
  });
}

async function recordUntilStopped(
  { terminal, signal, flags }: Invocation,
  call: Call,
): Promise<RecordingStatus> {
  const done = new AbortController();
  const listening = new AbortController();
  const show = ({ stopped_at, gestures }: RecordingStatus): void => {
    const touch = gestures.at(-1);
    if (stopped_at !== null) done.abort();
    else if (touch) terminal.say(describeTouch(touch));
  };
  RECORDING_COMMANDS['recording.watch']
    .watch({}, { ...call, signal: listening.signal }, show)
    .catch(() => {});

  const { device_id, session_dir } = await invoke(
    'recording.start',
    { device_id: flags.device },
    call,
  );
  terminal.say(`Recording into ${session_dir}`);
  terminal.say(`Play on ${terminal.colors.bold(plain(device_id))} itself. Ctrl-C saves it.`);
  follow(done, signal);
  await untilAborted(done.signal).catch(() => {});
  return invoke('recording.stop', { device_id }, call).finally(() => listening.abort());
}

async function save(
  session_dir: string,
  wanted: string | undefined,
  { overwrite, replay }: RecordFlags,
  terminal: Terminal,
  call: Call,
): Promise<Saved> {
  const name = wanted ?? `recording-${basename(session_dir, '.json')}`;
  const say = (lines: string[]): void => terminal.say(plain(lines.join('\n')));
  terminal.status('Finding anchors…');
  const task = await invoke('recording.draft', { session_dir, name, overwrite }, call);
  say(describeDraft(task));
  if (!replay) return { task };

  terminal.status('Saving the replay…');
  const saved = await invoke('recording.replay', { session_dir, name }, call);
  say(describeReplay(saved));
  return { task, replay: saved };
}

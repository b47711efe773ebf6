import { createInterface, type Interface } from 'node:readline';
import { messageOf } from '../../core/base/errors.ts';
import type { Call } from '../../core/commands/command.ts';
import { invoke } from '../../core/commands/gate.ts';
import type { InputOf } from '../../core/commands/table.ts';
import type { Pause } from '../../core/model/run-event.ts';
import { describeHit } from '../../core/model/sighting.ts';
import { plain, type Terminal } from './terminal.ts';
import { showDiagnosis, showMatches } from './views/repair.ts';

const HELP =
  'Enter steps, c continues, m lists the nodes that match, q stops. Saved edits take effect.';

/** Asks what to do each time that a run pauses. Once the input has ended, the run goes on to its end. */
export class DebugPrompt {
  readonly #reader: Interface = createInterface({ input: process.stdin });
  readonly #lines = this.#reader[Symbol.asyncIterator]();

  constructor(
    private readonly terminal: Terminal,
    private readonly subject: InputOf<'task.match'>,
    private readonly stop: () => void,
  ) {}

  /** The same call, listening for pauses. */
  attach(call: Call): Call {
    const report: Call['report'] = (progress) => {
      call.report(progress);
      if (progress.kind === 'run-event' && progress.event.event === 'paused')
        void this.#ask(progress.event, call);
    };
    return { ...call, report };
  }

  close(): void {
    this.#reader.close();
  }

  async #ask({ node, hit, awaiting, diagnoses = [] }: Pause, call: Call): Promise<void> {
    const { terminal } = this;
    const { bold, dim, red } = terminal.colors;
    const where = node === null ? `waiting for ${awaiting.join(' or ')}` : `before ${node}`;
    terminal.say(`${bold(`Paused ${plain(where)}`)} ${dim(plain(hit ? describeHit(hit) : ''))}`);
    for (const diagnosis of diagnoses) showDiagnosis(terminal, diagnosis);
    for (let hasResumed = false; !hasResumed && !call.signal.aborted;) {
      terminal.say(dim(HELP));
      const { done, value } = await this.#lines.next();
      hasResumed = await this.#obey(done ? undefined : value.trim().toLowerCase(), call).catch(
        (error: unknown) => {
          if (!call.signal.aborted) terminal.warn(red(plain(messageOf(error))));
          // Nobody is left to mend it.
          if (done) this.stop();
          return done === true;
        },
      );
    }
  }

  /** Returns whether the pause is over. */
  async #obey(answer: string | undefined, call: Call): Promise<boolean> {
    if (answer === 'm') showMatches(this.terminal, await invoke('task.match', this.subject, call));
    if (answer === 'q') this.stop();
    if (answer === undefined) await invoke('run.breakpoints', { nodes: [] }, call);
    const resumes = answer === undefined || ['', 's', 'c'].includes(answer);
    if (resumes) await invoke('run.resume', { step: answer === '' || answer === 's' }, call);
    return resumes || answer === 'q';
  }
}

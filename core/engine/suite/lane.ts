import type { Attempt, Boot } from '../../model/suite/suite-result.ts';
import type { Case } from '../../model/suite/suite.ts';
import { makeAttempt, type SuiteContext } from './attempt.ts';
import { bootOf } from './policy.ts';

/** One device, and what it last played, which decides whether the next case can start warm. */
export class Lane {
  #previous: Attempt | undefined;
  /** The case whose start-up was played last. */
  #booted: Case | undefined;

  constructor(private readonly context: SuiteContext) {}

  get device(): string {
    return this.context.player.serial;
  }

  get isConnected(): boolean {
    return this.context.player.isConnected();
  }

  bootOf(listed: Case): Boot {
    return bootOf(this.context.suite, listed, this.#previous, this.#booted);
  }

  /** It never throws: every ending is in the record. */
  async play(
    listed: Case,
    place: { index: number; attempt: number },
    onNode: (node: string) => void = () => {},
  ): Promise<Attempt> {
    const boot = this.bootOf(listed);
    if (boot === 'full') this.#booted = listed;
    const made = await makeAttempt(this.context, { ...listed, ...place, boot }, (node) => {
      // A warm case can recover by starting the app again.
      if (node === listed.task.entry) this.#booted = listed;
      onNode(node);
    });
    this.#previous = made;
    return { ...made, device: this.device };
  }
}

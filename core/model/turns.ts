/** Does work one piece at a time, in the order asked. A failure does not hold up the next. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  take<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.#last.then(work);
    this.#last = turn.catch(() => {});
    return turn;
  }

  /** Resolves once all that has been asked so far has ended. */
  async drained(): Promise<void> {
    await this.#last;
  }
}

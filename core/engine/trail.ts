import type { TaskNode } from '../model/task/task.ts';

/** Keeps track of subroutines, so that each returns to the node that called it. */
export class Trail {
  readonly #callers: TaskNode[] = [];
  #awaiting: TaskNode | undefined;

  enter(node: TaskNode): void {
    if (this.#awaiting?.calls?.includes(node.name)) this.#callers.push(this.#awaiting);
  }

  /** The node whose `next` to await now, or nothing at the end of the task. */
  leave(node: TaskNode): TaskNode | undefined {
    this.#awaiting = node.next.length > 0 ? node : this.#callers.pop();
    return this.#awaiting;
  }

  /** After a finding has sent the run elsewhere, no caller's screen is to be expected. */
  forget(): void {
    this.#callers.length = 0;
    this.#awaiting = undefined;
  }
}

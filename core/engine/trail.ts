import { entryOf } from '../base/maps.ts';
import { reachableFrom } from '../model/task/reachable.ts';
import { nodeNamed, type Task, type TaskNode } from '../model/task/task.ts';

interface Call {
  caller: TaskNode;
  /** The subroutine's first node. */
  target: string;
}

/** Keeps track of subroutines, so that each returns to the node that called it. */
export class Trail {
  /** After a resume inside a subroutine: its callers, where it is not known which to return to. */
  possibleCallers: string[] = [];
  #calls: Call[] = [];
  #awaiting: TaskNode | undefined;
  readonly #bodies = new Map<string, Set<string>>();

  constructor(private task: Task) {}

  /** The nodes whose `next` is being awaited, or will be again. */
  get standsOn(): string[] {
    const nodes = [this.#awaiting, ...this.#calls.map(({ caller }) => caller)];
    return nodes.flatMap((node) => node?.name ?? []);
  }

  /** The edited task must still have the nodes that the trail stands on. */
  adopt(task: Task): void {
    this.task = task;
    this.#bodies.clear();
    this.#awaiting &&= nodeNamed(task, this.#awaiting.name);
    for (const call of this.#calls) call.caller = nodeNamed(task, call.caller.name);
  }

  enter({ name }: TaskNode): void {
    if (this.#awaiting?.calls?.includes(name)) {
      this.#calls.push({ caller: this.#awaiting, target: name });
      return;
    }
    // A recovery may lead out of a subroutine, which then never returns.
    const starts = [this.task.entry, ...this.#calls.map(({ target }) => target)];
    const depth = starts.findLastIndex((start) => this.#bodyOf(start).has(name));
    if (depth >= 0) this.#calls.length = depth;
    if (depth === 0) this.possibleCallers = [];
  }

  /** The node whose `next` to await now, or nothing at the end of the task. */
  leave(node: TaskNode): TaskNode | undefined {
    this.#awaiting = node.next.length > 0 ? node : this.#calls.pop()?.caller;
    return this.#awaiting;
  }

  /** After a finding has sent the run elsewhere, no caller's screen is to be expected. */
  forget(): void {
    this.#calls = [];
    this.possibleCallers = [];
    this.#awaiting = undefined;
  }

  /** Works out from the graph which calls led to a node that an earlier run stopped at. */
  resumeAt(name: string): void {
    if (this.#bodyOf(this.task.entry).has(name)) return;
    const calls = [...this.task.nodes.values()]
      .flatMap((caller) => (caller.calls ?? []).map((target) => ({ caller, target })))
      .filter(({ target }) => this.#bodyOf(target).has(name))
      .filter(({ caller }) => !this.#calls.some((known) => known.caller === caller));
    const callers = new Set(calls.map(({ caller }) => caller.name));
    const [call] = calls;
    if (call && callers.size === 1) {
      this.#calls.unshift(call);
      this.resumeAt(call.caller.name);
    } else {
      this.possibleCallers = [...callers];
    }
  }

  /** The nodes that follow from `start` without a call or a recovery. */
  #bodyOf(start: string): Set<string> {
    const linksOf = (name: string): string[] => {
      const { next = [], calls = [] } = this.task.nodes.get(name) ?? {};
      return next.filter((target) => !calls.includes(target));
    };
    return entryOf(this.#bodies, start, () => reachableFrom([start], linksOf));
  }
}

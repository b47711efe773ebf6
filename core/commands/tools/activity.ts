import { Listeners } from '../../base/listeners.ts';
import { valueAt } from '../../model/json-value.ts';
import type { Ending } from '../audit/audit.ts';

const MOST_KEPT = 100;
const LONGEST_NAME = 80;
/** Never "text", which may be a password. */
const TELLING = [
  'action',
  'target.text',
  'target.key',
  'verdict',
  'name',
  'template',
  'file',
  'package',
];
const SAVE_A_TASK = ['save_task', 'save_recipe', 'save_actions_as_task', 'renumber_task'];

/** One call of an agent's, as the workbench shows it. It is sent again when it ends. */
export interface AgentCall {
  number: number;
  /** In milliseconds since 1970. */
  at: number;
  tool: string;
  /** What it names: a task, an app, an action and its target, and the like. */
  subject: string | null;
  outcome: Ending['outcome'] | 'running';
  error: string | null;
  /** The task that it has saved. */
  saved: string | null;
}

/** What agents have lately been doing. The audit has it all, in full. */
export class AgentActivity {
  readonly updates = new Listeners<AgentCall>();
  readonly recent: AgentCall[] = [];
  #count = 0;

  /** Returns what to call when it has ended. */
  begin(tool: string, input: unknown): (ending: Ending) => void {
    const call: AgentCall = {
      number: ++this.#count,
      at: Date.now(),
      tool: tool.slice(0, LONGEST_NAME),
      subject: subjectOf(input),
      outcome: 'running',
      error: null,
      saved: null,
    };
    if (this.recent.push(call) > MOST_KEPT) this.recent.shift();
    this.updates.emit(call);

    return ({ outcome, error }) => {
      call.outcome = outcome;
      call.error = error?.slice(0, 500) ?? null;
      if (outcome === 'ok' && SAVE_A_TASK.includes(tool))
        call.saved = String(valueAt(input, ['name']));
      this.updates.emit(call);
    };
  }
}

function subjectOf(input: unknown): string | null {
  const values = TELLING.map((path) => valueAt(input, path.split('.')));
  const words = values.filter((value) => typeof value === 'string');
  return words.map((each) => each.slice(0, LONGEST_NAME)).join(' ') || null;
}

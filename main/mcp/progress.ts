import type { ServerContext } from '@modelcontextprotocol/server';
import type { Progress } from '../../core/commands/command.ts';

/** Clients give up on a silent call, most of them after a minute. */
const HEARTBEAT_MS = 10_000;

/** Sends a call's progress, if its client has asked for that. */
export class ProgressStream {
  readonly #heartbeat: NodeJS.Timeout | undefined;
  #count = 0;
  #last = 'Working';

  constructor(private readonly request: ServerContext['mcpReq']) {
    if (request._meta?.progressToken === undefined) return;
    this.#heartbeat = setInterval(() => this.#send(this.#last), HEARTBEAT_MS);
  }

  note(progress: Progress): void {
    const message = this.#heartbeat && wordsOf(progress);
    if (message) this.#send(message);
  }

  close(): void {
    clearInterval(this.#heartbeat);
  }

  #send(message: string): void {
    this.#last = message;
    const progressToken = this.request._meta?.progressToken;
    const params = { progressToken, progress: ++this.#count, message };
    // A client that has gone is no reason for the work to fail.
    this.request.notify({ method: 'notifications/progress', params }).catch(() => {});
  }
}

function wordsOf(progress: Progress): string | undefined {
  if (progress.kind === 'status') return progress.message;
  if (progress.kind !== 'run-event') return undefined;
  const { event } = progress;
  switch (event.event) {
    case 'run_started':
      return `Started ${event.task} as run ${event.run_id}`;
    case 'node_recognized':
      return `At ${event.node}`;
    case 'finding':
      return `Found ${event.finding.type}: ${event.finding.message}`;
    default:
      return undefined;
  }
}

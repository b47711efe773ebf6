import { AsyncLocalStorage } from 'node:async_hooks';
import { messageOf } from './errors.ts';

type OnError = (error: unknown) => void;

const owners = new AsyncLocalStorage<OnError>();

/** Runs somebody else's code so that an error in one of its timers or promises cannot end the process. */
export function catchingStrayErrors<Result>(onError: OnError, work: () => Result): Result {
  if (!process.listeners('uncaughtException').includes(route)) {
    process.on('uncaughtException', route);
  }
  return owners.run(onError, work);
}

/** For an error that has nothing left to fail. */
export function warnOf(file: string): OnError {
  return (error) => process.emitWarning(`${file} failed in the background: ${messageOf(error)}`);
}

function route(error: unknown): void {
  const owner = owners.getStore();
  if (owner) owner(error);
  // Any other error ends the process, as it would have without this listener.
  else if (process.listenerCount('uncaughtException') === 1) throw error;
}

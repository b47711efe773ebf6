import { toast } from 'sonner';
import { messageOf } from './message-of.ts';

/** Starts work from an event handler, and tells the user if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    if (error instanceof DOMException && error.name === 'AbortError') return;
    toast.error(messageOf(error));
  });
}

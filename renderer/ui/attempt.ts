import { toast } from 'sonner';

/** Starts work from an event handler, and tells the user if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    if (error instanceof DOMException && error.name === 'AbortError') return;
    toast.error(error instanceof Error ? error.message : String(error));
  });
}

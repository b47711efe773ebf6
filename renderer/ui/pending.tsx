import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';

/** Stands where an answer will be: what is being done, or why it failed. */
export function Pending({ doing, error }: { doing: string; error: string | undefined }): ReactNode {
  if (error !== undefined) {
    return (
      <p className="tone-error" role="alert">
        {error}
      </p>
    );
  }
  return (
    <p className="row soft" role="status">
      <LoaderCircle className="run-spinner" aria-hidden />
      {doing}
    </p>
  );
}

import { messageOf } from '../base/errors.ts';
import { MEGABYTE } from '../base/limits.ts';
import { withDeadline } from '../base/waiting.ts';

export interface DownloadLimits {
  ms: number;
  megabytes: number;
}

/** Fetches a tool that a device needs. A failure's message is a clause, for the caller's sentence. */
export function download(
  url: string,
  limits: DownloadLimits,
  signal: AbortSignal,
): Promise<Buffer> {
  const error = (): Error => new Error('it took too long');
  return withDeadline({ ms: limits.ms, signal, error }, async (bounded) => {
    const response = await fetch(url, { signal: bounded }).catch(throwReason);
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body) {
      size += chunk.length;
      if (size > limits.megabytes * MEGABYTE) throw new Error(`it is over ${limits.megabytes} MB`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  });
}

/** `fetch` itself says only "fetch failed". */
function throwReason(error: unknown): never {
  const reason = error instanceof Error && error.cause ? messageOf(error.cause) : '';
  throw reason ? new Error(reason, { cause: error }) : error;
}

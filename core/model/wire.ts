import { decode, encode, ExtensionCodec } from '@msgpack/msgpack';
import { z } from 'zod';
import { LIMITS, MEGABYTE } from '../base/limits.ts';

export const MAX_MESSAGE_BYTES = LIMITS.callMegabytes * MEGABYTE;

export const SOCKET_PATH = '/socket';
export const MCP_PATH = '/mcp';
/** A WebSocket close code. A page cannot see the HTTP status of a refused upgrade. */
export const WRONG_TOKEN = 4401;

const id = z.int();

export const pageMessageSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('call'),
    id,
    name: z.string(),
    input: z.unknown(),
    /** Present where the caller is another process. Its updates are then all that is reported. */
    from: z.object({ via: z.enum(['cli', 'stdio']), device: z.string().optional() }).optional(),
  }),
  z.object({ kind: z.literal('cancel'), id }),
  // One update has been dealt with. Neither transport has backpressure of its own.
  z.object({ kind: z.literal('ack'), id }),
]);
export type PageMessage = z.infer<typeof pageMessageSchema>;

export type HostMessage =
  /** Sent first, and again when another project is opened. */
  | { kind: 'hello'; project: string; device?: string }
  | { kind: 'menu'; action: string }
  | { kind: 'update'; id: number; update: unknown }
  | { kind: 'result'; id: number; output: unknown }
  | { kind: 'error'; id: number; code: string; message: string; details?: Record<string, unknown> };

// The decoder refuses the key `__proto__`, but a node may have that name.
const extensionCodec = new ExtensionCodec();
extensionCodec.register({
  type: 0,
  encode: (value) =>
    value instanceof Object && Object.hasOwn(value, '__proto__')
      ? encode(Object.entries(value), { extensionCodec, ignoreUndefined: true })
      : null,
  decode: (bytes) => Object.fromEntries(decode(bytes, { extensionCodec }) as [string, unknown][]),
});

/** Both hosts carry these same bytes, so what is tested in a browser holds in Electron. */
export function encodeMessage(message: PageMessage | HostMessage): Uint8Array<ArrayBuffer> {
  // A port would clone the whole of the encoder's buffer along with a view of it.
  return encode(message, { extensionCodec, ignoreUndefined: true }).slice();
}

export function decodeMessage(bytes: Uint8Array): unknown {
  return decode(bytes, { extensionCodec });
}

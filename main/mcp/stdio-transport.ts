import { Transform, Writable } from 'node:stream';
import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { LIMITS } from '../../core/base/limits.ts';
import { MOST_REQUEST_BYTES } from './mcp-server.ts';

const NEWLINE = 0x0a;
/** Clients write a request's id either before its params or after them. */
const EDGE_BYTES = 200;
const ID = String.raw`"id"\s*:\s*(\d+|"[\w-]*")`;
const ID_FIRST = new RegExp(`^[^{]*\\{[^{]*${ID}`);
const ID_LAST = new RegExp(`${ID}[^{}]*\\}\\s*$`);

/** Stdin and stdout, which neither a stray line nor an oversized request can break. */
export function stdioTransport(): StdioServerTransport {
  const output = reserveStdout();
  const input = process.stdin.pipe(
    withoutLongLines((start, end) => output.write(refusalOf(start, end))),
  );
  return new StdioServerTransport(input, output, { maxBufferSize: 2 * MOST_REQUEST_BYTES });
}

/** Whatever else is written to stdout from now on goes to stderr. */
function reserveStdout(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  return new Writable({ write: (bytes: Buffer, _encoding, done) => void write(bytes, done) });
}

/** The SDK would hang up on a long line. `onDropped` is given the two ends of one. */
function withoutLongLines(onDropped: (start: string, end: string) => void): Transform {
  let pieces: Buffer[] = [];
  let length = 0;

  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      for (let rest = chunk; rest.length > 0;) {
        const piece = rest.subarray(0, rest.indexOf(NEWLINE) + 1 || rest.length);
        rest = rest.subarray(piece.length);
        pieces.push(piece);
        length += piece.length;
        const isTooLong = length > MOST_REQUEST_BYTES;
        if (isTooLong) pieces = edgesOf(Buffer.concat(pieces));
        if (piece.at(-1) !== NEWLINE) continue;

        if (isTooLong) onDropped(String(pieces[0]), String(pieces[1]));
        else this.push(Buffer.concat(pieces));
        [pieces, length] = [[], 0];
      }
      done();
    },
  });
}

function edgesOf(bytes: Buffer): Buffer[] {
  return [bytes.subarray(0, EDGE_BYTES), bytes.subarray(-EDGE_BYTES)];
}

function refusalOf(start: string, end: string): string {
  const id: unknown = JSON.parse((ID_FIRST.exec(start) ?? ID_LAST.exec(end))?.[1] ?? 'null');
  const message = `This request is too large. The limit is ${LIMITS.mcpRequestMegabytes} MB.`;
  const error = { code: ProtocolErrorCode.InvalidRequest, message };
  return `${JSON.stringify({ jsonrpc: '2.0', id, error })}\n`;
}

import type { Duplex } from 'node:stream';
import type { Phone } from '../phone/phone.ts';
import { finish } from './read-bytes.ts';
import { serveRawShell, serveShellV2 } from './shell-service.ts';
import { serveSync } from './sync.ts';

export type Service = (stream: Duplex) => void | Promise<void>;

/** Long enough for the reply to reach the client before adbd goes down. */
const ADBD_RESTART_MS = 50;

/** The device's side of a stream, for both fronts. Undefined when the phone refuses to open it. */
export function findService(request: string, phone: Phone): Service | undefined {
  const [head = '', ...rest] = request.split(':');
  const [name, ...flags] = head.split(',');
  const argument = rest.join(':');
  if (rest.length === 0) return undefined;

  switch (name) {
    case 'shell':
    case 'exec':
      // An empty command asks for an interactive shell, which there is not.
      if (argument === '') return undefined;
      if (!flags.includes('v2')) return (stream) => serveRawShell(stream, argument, phone);
      return (stream) => serveShellV2(stream, argument, phone, flags.includes('pty'));
    case 'sync':
      return (stream) => serveSync(stream, phone.storage);
    case 'localabstract':
      return phone.sockets.get(argument);
    case 'tcpip':
      return (stream) => restartInTcpMode(stream, argument, phone);
    default:
      return undefined;
  }
}

function restartInTcpMode(stream: Duplex, port: string, phone: Phone): void {
  if (/^[1-9]\d*$/.test(port)) {
    stream.write(`restarting in TCP mode port: ${port}\n`);
    setTimeout(() => phone.link.dropStreams(), ADBD_RESTART_MS);
  } else {
    stream.write(`invalid port ${port}\n`);
  }
  finish(stream);
}

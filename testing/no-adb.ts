import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

/** A port of our own that hangs up on every caller, to stand where no adb server should be found. */
export async function portWithoutAdb(): Promise<number> {
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

import type { Socket } from 'node:net';
import { IDENTITY } from '../phone/identity.ts';
import type { Phone } from '../phone/phone.ts';
import type { DeviceList } from './device-list.ts';
import { finish, readBytes, untilEnded } from './read-bytes.ts';
import { findService } from './services.ts';
import { overLink, roundTrip } from './slow-link.ts';

/** 41, in hex. An adb client kills a server of any other version. */
const PROTOCOL_VERSION = '0029';

interface Client {
  socket: Socket;
  phone: Phone;
  devices: DeviceList;
}

type Handler = (client: Client, ...parts: (string | undefined)[]) => void | Promise<void>;

const REQUESTS: [RegExp, Handler][] = [
  [/^host:version$/, ({ socket }) => answer(socket, PROTOCOL_VERSION)],
  [/^host:host-features$/, ({ socket }) => answer(socket, IDENTITY.features)],
  [/^host:devices$/, ({ socket, devices }) => answer(socket, devices.describe('short'))],
  [/^host:devices-l$/, ({ socket, devices }) => answer(socket, devices.describe('long'))],
  [/^host:track-devices(-l)?$/, trackDevices],
  [/^host:mdns:services$/, ({ socket, devices }) => answer(socket, devices.announcements())],
  [/^host:connect:(.+)$/, ({ socket, devices }, to = '') => answer(socket, devices.connect(to))],
  [/^host:disconnect:(.*)$/, disconnect],
  [/^host:pair:([^:]*):(.+)$/, pair],
  [/^host:(transport)(?:-any|:(.+))$/, openTransport],
  [/^host:(tport):(?:any|serial:(.+))$/, openTransport],
  [/^host(?:-serial:(.+))?:(features|get-state|get-serialno)$/, describeDevice],
];

/** Serves one connection as the adb server on port 5037 would. */
export async function serveAdbClient(
  socket: Socket,
  phone: Phone,
  devices: DeviceList,
): Promise<void> {
  // The port stays open, or another program could take it before the server is back.
  if (!phone.link.admit(socket)) return void socket.destroy();
  await untilEnded(async () => {
    const request = await readRequest(socket);
    for (const [pattern, handle] of REQUESTS) {
      const match = pattern.exec(request);
      if (match) return handle({ socket, phone, devices }, ...match.slice(1));
    }
    refuse(socket, 'unknown host service');
  });
}

function trackDevices({ socket, devices }: Client, long?: string): void {
  const send = (): void => void socket.write(framed(devices.describe(long ? 'long' : 'short')));
  socket.write('OKAY');
  send();
  socket.once('close', devices.changed.listen(send)).resume();
}

function disconnect({ socket, devices }: Client, target = ''): void {
  const { ok, text } = devices.disconnect(target);
  if (ok) answer(socket, text);
  else refuse(socket, text);
}

function pair({ socket, devices }: Client, code = '', address = ''): void {
  answer(socket, devices.pair(code, address));
}

function describeDevice({ socket, devices }: Client, serial?: string, question?: string): void {
  const refusal = devices.refusal(serial);
  if (refusal) refuse(socket, refusal);
  else if (question === 'features') answer(socket, IDENTITY.features);
  else if (question === 'get-state') answer(socket, 'device');
  else answer(socket, serial ?? devices.serials.join(''));
}

async function openTransport(client: Client, verb?: string, wanted?: string): Promise<void> {
  const { socket, phone, devices } = client;
  const refusal = devices.refusal(wanted);
  if (refusal) return refuse(socket, refusal);

  const serial = wanted ?? devices.serials.join('');
  phone.link.carry(socket);
  const stopListening = devices.changed.listen(() => {
    if (!devices.serials.includes(serial)) socket.destroy();
  });
  socket.once('close', stopListening);

  socket.write('OKAY');
  if (verb === 'tport') {
    const transportId = Buffer.alloc(8);
    transportId.writeUInt32LE(devices.serials.indexOf(serial) + 1);
    socket.write(transportId);
  }

  const service = findService(await readRequest(socket), phone);
  await roundTrip(phone);
  if (socket.destroyed) return;
  if (!service) return refuse(socket, 'closed');
  socket.write('OKAY');
  await service(overLink(socket, phone));
}

async function readRequest(socket: Socket): Promise<string> {
  const length = (await readBytes(socket, 4)).toString();
  if (!/^[\da-f]{4}$/i.test(length)) return '';
  return (await readBytes(socket, Number.parseInt(length, 16))).toString();
}

function framed(text: string): string {
  return Buffer.byteLength(text).toString(16).padStart(4, '0') + text;
}

function answer(socket: Socket, text: string): void {
  socket.write(`OKAY${framed(text)}`);
  finish(socket);
}

function refuse(socket: Socket, text: string): void {
  socket.write(`FAIL${framed(text)}`);
  finish(socket);
}

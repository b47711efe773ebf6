import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { IDENTITY } from '../phone/identity.ts';
import type { Phone } from '../phone/phone.ts';
import { AdbdStream } from './adbd-stream.ts';
import { encodePacket, MAX_PAYLOAD, readPacket, type Packet } from './packet.ts';
import { untilEnded } from './read-bytes.ts';
import { findService } from './services.ts';
import { overLink, roundTrip } from './slow-link.ts';

/** From this version on, packets carry no checksum. */
const VERSION = 0x01000001;
const MIN_PAYLOAD = 4096;
const AUTH = { token: 1, signature: 2 };
const TOKEN_BYTES = 20;

const BANNER =
  `device::ro.product.name=${IDENTITY.product};ro.product.model=${IDENTITY.model};` +
  `ro.product.device=${IDENTITY.device};features=${IDENTITY.features}`;

/** Serves one connection from a real adb server, as adbd over TCP does. */
export async function serveAdbd(socket: Socket, phone: Phone): Promise<void> {
  if (phone.link.state === 'absent') {
    socket.destroy();
    return;
  }
  const connection = new AdbdConnection(socket, phone);
  await untilEnded(async () => {
    for (;;) connection.handle(await readPacket(socket));
  });
}

class AdbdConnection {
  readonly #socket: Socket;
  readonly #phone: Phone;
  readonly #streams = new Map<number, AdbdStream>();
  #host: { version: number; maxPayload: number } | undefined;
  #online = false;
  #nextId = 1;

  constructor(socket: Socket, phone: Phone) {
    this.#socket = socket;
    this.#phone = phone;
    phone.link.carry(socket);
    const stopListening = phone.link.changed.listen(() => this.#greet());
    socket.once('close', () => {
      stopListening();
      for (const stream of this.#streams.values()) stream.destroy();
    });
  }

  handle({ command, arg0, arg1, payload }: Required<Packet>): void {
    switch (command) {
      case 'CNXN':
        this.#host = {
          version: Math.min(arg0, VERSION),
          maxPayload: Math.min(Math.max(arg1, MIN_PAYLOAD), MAX_PAYLOAD),
        };
        return this.#greet();
      case 'AUTH':
        // No key is known. The host runs out of them, offers its public key, and waits.
        if (arg0 === AUTH.signature && !this.#online) this.#greet();
        return;
      case 'OPEN':
        return void this.#open(arg0, payload.toString().split('\0')[0] ?? '');
      case 'WRTE':
        return this.#streams.get(arg1)?.receive(payload);
      case 'OKAY':
        return this.#streams.get(arg1)?.acknowledge();
      case 'CLSE':
        this.#streams.get(arg1)?.destroy();
    }
  }

  #greet(): void {
    if (!this.#host) return;
    const { version, maxPayload } = this.#host;
    const { state } = this.#phone.link;
    if (state === 'unauthorized') {
      this.#send({ command: 'AUTH', arg0: AUTH.token, arg1: 0, payload: randomBytes(TOKEN_BYTES) });
    } else if (state === 'device') {
      this.#send({
        command: 'CNXN',
        arg0: version,
        arg1: maxPayload,
        payload: Buffer.from(BANNER),
      });
      this.#online = true;
    }
  }

  async #open(hostId: number, request: string): Promise<void> {
    await roundTrip(this.#phone);
    if (this.#socket.destroyed) return;
    const service = this.#online ? findService(request, this.#phone) : undefined;
    if (!service || !this.#host) return this.#send({ command: 'CLSE', arg0: 0, arg1: hostId });

    const id = this.#nextId++;
    const stream = new AdbdStream(
      (command, payload) => this.#send({ command, arg0: id, arg1: hostId, payload }),
      this.#host.maxPayload,
    );
    this.#streams.set(id, stream);
    // Writing to a stream that has just ended is an error, and a harmless one.
    stream.on('error', () => {}).once('close', () => this.#streams.delete(id));
    this.#send({ command: 'OKAY', arg0: id, arg1: hostId });
    await service(overLink(stream, this.#phone));
  }

  #send(packet: Packet): void {
    const withChecksum = !this.#online || this.#host?.version !== VERSION;
    if (this.#socket.writable) this.#socket.write(encodePacket(packet, withChecksum));
  }
}

import { z } from 'zod';
import { PlayproofError } from '../../base/errors.ts';
import { findAdbdPort, isForPairing, listAnnounced } from '../../device/adb/discovery.ts';
import {
  connectOnceUp,
  connectWireless,
  DEFAULT_PORT,
  disconnectWireless,
  hostOf,
  listenOnTcp,
  pairWireless,
} from '../../device/adb/wireless.ts';
import { nonEmpty } from '../../model/fields.ts';
import { defineCommand } from '../command.ts';
import { adbFor, deviceId, withDevice } from './device-argument.ts';

/** Android takes its port from these. */
const DEBUG_PORTS: [number, number] = [30_000, 61_000];

const portSchema = z.int().min(1).max(65_535);
const wirelessReply = z.object({ ok: z.boolean(), address: z.string(), message: z.string() });

const connectDevice = defineCommand({
  summary: 'Connect to a device over Wi-Fi. The port is 5555 unless given.',
  effect: 'input',
  input: z.strictObject({ address: nonEmpty }),
  output: wirelessReply,
  run: async ({ address }, call) => connectWireless(await adbFor(call), address, call.signal),
});

const disconnectDevice = defineCommand({
  summary: 'Disconnect a wireless device, or without an address all of them.',
  effect: 'input',
  input: z.strictObject({ address: nonEmpty.optional() }),
  output: wirelessReply,
  run: async ({ address }, call) => disconnectWireless(await adbFor(call), address, call.signal),
});

const pairDevice = defineCommand({
  summary: 'Pair with a phone (Android 11 or later), by the address and code that it shows.',
  effect: 'input',
  input: z.strictObject({ address: nonEmpty, code: nonEmpty }),
  output: wirelessReply,
  secrets: ['code'],
  run: async ({ address, code }, call) =>
    pairWireless(await adbFor(call), address, code, call.signal),
});

const switchToTcp = defineCommand({
  summary: 'Make a phone on USB listen on Wi-Fi too, until it restarts, and give its address.',
  effect: 'input',
  input: z.strictObject({
    device_id: deviceId,
    port: portSchema.default(DEFAULT_PORT),
    connect: z.boolean().default(false),
  }),
  output: wirelessReply.extend({ address: z.string().nullable() }),
  async run({ device_id, port, connect }, call) {
    // It cuts every stream, so it must not happen during a run.
    const request = { device: device_id, holder: 'a switch to Wi-Fi', needsStream: false };
    const reply = await withDevice(call, request, async ({ device }) =>
      listenOnTcp(await adbFor(call, device_id), device.link, port, call.signal),
    );
    if (!connect || !reply.ok) return reply;
    if (reply.address === null) return { ...reply, ok: false };
    return connectOnceUp(await adbFor(call, device_id), reply.address, call.signal);
  },
});

const discoverDevices = defineCommand({
  summary:
    "Find phones that announce wireless debugging. With a host that does not, try that host's ports.",
  effect: 'input',
  input: z.strictObject({
    host: nonEmpty.optional(),
    /** The first and the last to try. */
    ports: z.tuple([portSchema, portSchema]).default(DEBUG_PORTS),
  }),
  output: z.object({
    found: z.array(
      z.object({
        address: z.string(),
        name: z.string().nullable(),
        for: z.enum(['connect', 'pair']),
      }),
    ),
  }),
  async run({ host: written, ports: [first, last] }, call) {
    if (first > last) throw new PlayproofError('bad-argument', 'Give the lower port first.');
    const host = written && hostOf(written);
    const announced = await listAnnounced(await adbFor(call), call.signal);
    const found = announced
      .filter((service) => host === undefined || service.host === host)
      .map((service) => ({
        address: `${service.host}:${service.port}`,
        name: service.instance,
        for: isForPairing(service) ? ('pair' as const) : ('connect' as const),
      }));
    if (host === undefined || found.some((each) => each.for === 'connect')) return { found };

    const ports = Array.from({ length: last - first + 1 }, (_, index) => first + index);
    const port = await findAdbdPort(host, ports, call.signal);
    if (port === undefined) return { found };
    return {
      found: [...found, { address: `${host}:${port}`, name: null, for: 'connect' as const }],
    };
  },
});

export const WIRELESS_COMMANDS = {
  'device.connect': connectDevice,
  'device.disconnect': disconnectDevice,
  'device.pair': pairDevice,
  'device.tcpip': switchToTcp,
  'device.discover': discoverDevices,
};

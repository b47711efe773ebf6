import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { serveAdbd } from './adb/adbd.ts';
import { DeviceList } from './adb/device-list.ts';
import { serveAdbClient } from './adb/server.ts';
import type { App, Size } from './apps/app.ts';
import { obey } from './control.ts';
import { causeOf, UsageError } from './errors.ts';
import type { Report, SimulatorEvent } from './events.ts';
import { parseOptions, type Options } from './options.ts';
import { Phone } from './phone/phone.ts';

const LOOPBACK = '127.0.0.1';

/** Boots the phone and opens its ports. Resolves to the handler of the control channel's lines. */
export async function startSimulator(
  optionText: string,
  port: number,
  report: Report,
): Promise<(line: string) => void> {
  const options = parseOptions(optionText);
  // The app logs as it starts, but "ready" or "error" must be the first line.
  let early: SimulatorEvent[] | undefined = [];
  const reportOnceReady: Report = (event) => (early ? early.push(event) : report(event));
  const phone = new Phone({ options, report: reportOnceReady, ...(await install(options)) });

  const adbdPort = await listen(port, (socket) => serveAdbd(socket, phone));
  const devices = new DeviceList(phone.link, options.serial, `${LOOPBACK}:${adbdPort}`);
  const serverPort = await listen(0, (socket) => serveAdbClient(socket, phone, devices));

  report({ event: 'ready', serial: options.serial, serverPort, adbdPort });
  early.forEach(report);
  early = undefined;
  return (line) => {
    if (line.trim() !== '') report(obey(line, phone));
  };
}

/** Loads only the app that is asked for, because start-up time is paid by every run. */
async function install(options: Options): Promise<{ app: App; size: Size }> {
  if (options.replay === undefined) {
    const { gameOfBuild } = await import('./apps/game/game.ts');
    return { app: gameOfBuild(options.build), size: options.size ?? options.profile.size };
  }
  const { loadReplayApp } = await import('./apps/replay/replay.ts');
  const { app, size } = await loadReplayApp(options.replay);
  const wanted = options.size ?? size;
  if (wanted.width !== size.width || wanted.height !== size.height) {
    throw new UsageError(
      `A replay's display has the size of its frames, ${size.width}x${size.height}; leave out size=.`,
    );
  }
  return { app, size };
}

async function listen(port: number, serve: (socket: Socket) => Promise<void>): Promise<number> {
  const server = createServer({ noDelay: true }, (socket) => {
    // A client may vanish at any moment; whoever holds the socket learns of it by 'close'.
    socket.on('error', () => {});
    void serve(socket);
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const cause = causeOf(error);
    const problem = cause === 'EADDRINUSE' ? 'is already in use' : `cannot be opened (${cause})`;
    throw new UsageError(`Port ${port} ${problem}; choose another with --port.`);
  }
  return (server.address() as AddressInfo).port;
}

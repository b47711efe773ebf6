import type { Duplex } from 'node:stream';
import { IDENTITY } from '../phone/identity.ts';
import type { Phone } from '../phone/phone.ts';
import {
  classNotLoaded,
  CommandFailure,
  untilAborted,
  type Command,
  type Context,
} from '../shell/command.ts';
import { Controller } from './controller.ts';
import {
  LOG_LEVELS,
  parseSettings,
  SettingsError,
  type ServerLog,
  type Settings,
} from './settings.ts';
import { VideoStream } from './video.ts';

const MAIN_CLASS = 'com.genymobile.scrcpy.Server';
const DEVICE_NAME_BYTES = 64;
const CHANNELS = ['video', 'audio', 'control'] as const;

type Sockets = Map<(typeof CHANNELS)[number], Duplex>;

/** `app_process` with the scrcpy server's class, which starts from any file on CLASSPATH. */
export const scrcpyServer: Command = async ([, mainClass, ...args], context) => {
  const { phone, env } = context;
  const jar = env.get('CLASSPATH') ?? '';
  if (mainClass !== MAIN_CLASS || !phone.storage.read(jar) || phone.faults.has('no-scrcpy')) {
    throw classNotLoaded();
  }
  const settings = readSettings(args);
  const log = serverLog(settings, context);
  for (const key of settings.unknownKeys) log('WARN', `Unknown server option: ${key}`);
  const { maker, brand, model, release } = IDENTITY;
  log('INFO', `Device: [${maker}] ${brand} ${model} (Android ${release})`);
  if (settings.cleanup) phone.storage.remove(jar);

  // There is no `adb reverse` here, so nothing can be listening on the host's side.
  if (!settings.tunnel_forward) throw fatal('java.io.IOException: Connection refused');
  if (phone.sockets.has(settings.socketName)) {
    throw fatal('java.io.IOException: Address already in use');
  }
  const sockets = await accept(settings, context);
  if (!context.signal.aborted) {
    await Promise.race([untilAborted(context.signal), ...serve(sockets, settings, phone, log)]);
  }
  for (const socket of sockets.values()) socket.destroy();
};

function fatal(exception: string): CommandFailure {
  return new CommandFailure(`[server] ERROR: ${exception}`, 0);
}

function readSettings(args: string[]): Settings {
  try {
    return parseSettings(args);
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    throw fatal(`${error.message}\njava.lang.IllegalArgumentException: ${error.message}`);
  }
}

function serverLog(settings: Settings, { out, err }: Context): ServerLog {
  return (level, message) => {
    if (LOG_LEVELS.indexOf(level) < settings.logLevel) return;
    const write = level === 'WARN' || level === 'ERROR' ? err : out;
    write(`[server] ${level}: ${message}\n`);
  };
}

/** Waits until every enabled channel has its socket, or the shell hangs up. */
async function accept(settings: Settings, { phone, signal }: Context): Promise<Sockets> {
  const sockets: Sockets = new Map();
  const waiting = CHANNELS.filter((channel) => settings[channel]);
  const connected = new Promise<void>((resolve) => {
    phone.sockets.set(settings.socketName, (socket) => {
      const channel = waiting.shift();
      if (!channel) return void socket.destroy();
      if (sockets.size === 0 && settings.send_dummy_byte) socket.write(Buffer.of(0));
      sockets.set(channel, socket);
      if (waiting.length === 0) resolve();
    });
  });
  await Promise.race([connected, untilAborted(signal)]);
  phone.sockets.delete(settings.socketName);
  return sockets;
}

/** Starts each channel. The server ends with the first of them to end. */
function serve(
  sockets: Sockets,
  settings: Settings,
  phone: Phone,
  log: ServerLog,
): Promise<void>[] {
  const [first] = sockets.values();
  if (settings.send_device_meta) {
    const name = Buffer.alloc(DEVICE_NAME_BYTES);
    name.write(IDENTITY.model);
    first?.write(name);
  }
  // A codec id of 0 says that the device cannot capture audio, and that video goes on.
  sockets.get('audio')?.write(Buffer.alloc(4));

  const videoSocket = sockets.get('video');
  const controlSocket = sockets.get('control');
  if (controlSocket && settings.power_on) phone.power.wake();
  const video = videoSocket && new VideoStream(videoSocket, phone, settings);
  const controller = controlSocket && new Controller(controlSocket, phone, video, log);
  return [video, controller].flatMap((channel) => (channel ? [channel.run()] : []));
}

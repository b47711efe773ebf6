import { type Command, InvalidArgumentError } from 'commander';
import type * as Verbs from '../verbs/wireless.ts';
import type { Dispatch } from './dispatch.ts';

const load = (): Promise<typeof Verbs> => import('../verbs/wireless.ts');

export function addWireless(program: Command, dispatch: Dispatch): void {
  const wireless = program
    .command('wireless')
    .description('find, pair and connect phones over Wi-Fi');

  wireless
    .command('find')
    .description('list phones that announce wireless debugging, or find its port on one host')
    .argument('[host]', "the phone's IP address")
    .option('--ports <first-last>', "the host's ports to try (default: 30000-61000)", parseRange)
    .action((host: string | undefined, { ports }: { ports?: [number, number] }, command: Command) =>
      dispatch(command, async (it) => (await load()).find(it, { host, ports })),
    );

  wireless
    .command('pair')
    .description('pair with a phone (Android 11 or later), once')
    .argument('<address>', 'the pairing address that it shows')
    .argument('<code>', 'the six digits')
    .action((address: string, code: string, _: unknown, command: Command) =>
      dispatch(command, async (it) => (await load()).tell(it, 'device.pair', { address, code })),
    );

  wireless
    .command('connect')
    .description('connect to a phone')
    .argument('<address>', 'HOST or HOST:PORT (default: 5555)')
    .action((address: string, _: unknown, command: Command) =>
      dispatch(command, async (it) => (await load()).tell(it, 'device.connect', { address })),
    );

  wireless
    .command('disconnect')
    .description('disconnect one phone, or all')
    .argument('[address]')
    .action((address: string | undefined, _: unknown, command: Command) =>
      dispatch(command, async (it) => (await load()).tell(it, 'device.disconnect', { address })),
    );

  wireless
    .command('switch')
    .description('make the phone on USB listen on Wi-Fi, and connect to it')
    .option('--port <n>', 'its port (default: 5555)', Number)
    .action(({ port }: { port?: number }, command: Command) =>
      dispatch(command, async (it) =>
        (await load()).tell(it, 'device.tcpip', {
          device_id: it.flags.device,
          port,
          connect: true,
        }),
      ),
    );
}

function parseRange(text: string): [number, number] {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  if (first) return [Number(first), Number(last)];
  throw new InvalidArgumentError('Give a range such as 37000-44000.');
}

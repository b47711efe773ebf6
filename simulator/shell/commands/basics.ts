import { IDENTITY } from '../../phone/identity.ts';
import type { Phone } from '../../phone/phone.ts';
import { CommandFailure, lines, spend, type Command } from '../command.ts';
import { parseFlags } from '../flags.ts';

export const echo: Command = (args, { out }) => {
  out(args[0] === '-n' ? args.slice(1).join(' ') : `${args.join(' ')}\n`);
};

export const sleep: Command = async ([seconds = ''], { signal }) => {
  if (!/^\d{1,6}(\.\d+)?$/.test(seconds)) throw new CommandFailure('sleep: Needs 1 argument');
  await spend(Number(seconds) * 1000, signal);
};

export const grep: Command = (args, { out, stdin }) => {
  const flags = parseFlags(args, {
    switches: ['-E', '-F', '-i', '-v'],
    refuse: (flag) => new CommandFailure(`grep: Unknown option '${flag.slice(1)}'`, 2),
  });
  const [pattern] = flags.operands;
  if (pattern === undefined) throw new CommandFailure('grep: no REGEX', 2);
  // Text and -E alternatives cover what people look for in dumpsys.
  const fold = (text: string): string => (flags.has('-i') ? text.toLowerCase() : text);
  const wanted = (flags.has('-E') ? pattern.split('|') : [pattern]).map(fold);
  const matches = (line: string): boolean => wanted.some((text) => fold(line).includes(text));
  const all = stdin.length === 0 ? [] : stdin.toString().replace(/\n$/, '').split('\n');
  const found = all.filter((line) => matches(line) !== flags.has('-v'));
  out(lines(found));
  return found.length > 0 ? 0 : 1;
};

export const date: Command = ([format = '+%a %b %d %H:%M:%S UTC %Y'], { phone, out }) => {
  if (!format.startsWith('+')) throw new CommandFailure(`date: bad date '${format}'`);
  const now = new Date(phone.now());
  const [Y, m, d, H, M, S, milliseconds] = now.toISOString().split(/\D/);
  const [a, , b] = now.toUTCString().split(/,? /);
  const s = String(Math.floor(now.getTime() / 1000));
  const fields = new Map(
    Object.entries({ Y, m, d, H, M, S, a, b, s, N: `${milliseconds}000000`, z: '+0000', '%': '%' }),
  );
  out(`${format.slice(1).replace(/%(.)/g, (text, field: string) => fields.get(field) ?? text)}\n`);
};

export const getprop: Command = ([key, fallback = ''], { phone, out }) => {
  const all = properties(phone);
  if (key !== undefined) out(`${all.get(key) ?? fallback}\n`);
  else out(lines([...all].map(([name, value]) => `[${name}]: [${value}]`)));
};

function properties({ options }: Phone): Map<string, string> {
  return new Map([
    ['persist.sys.locale', options.language === 'zh' ? 'zh-CN' : 'en-US'],
    ['persist.sys.timezone', 'UTC'],
    ['ro.build.fingerprint', IDENTITY.fingerprint],
    ['ro.build.type', 'user'],
    ['ro.build.version.release', IDENTITY.release],
    ['ro.build.version.sdk', IDENTITY.sdk],
    ['ro.product.brand', IDENTITY.brand],
    ['ro.product.cpu.abi', 'arm64-v8a'],
    ['ro.product.device', IDENTITY.device],
    ['ro.product.manufacturer', IDENTITY.maker],
    ['ro.product.model', IDENTITY.model],
    ['ro.product.name', IDENTITY.product],
    ['ro.serialno', options.serial],
    ['sys.boot_completed', '1'],
  ]);
}

/** Its Wi-Fi address is the loopback's, since that is where its adbd listens. */
export const ip: Command = (args, { out }) => {
  if (args.join(' ') !== '-f inet addr show wlan0')
    throw new CommandFailure('Usage: ip [ OPTIONS ] OBJECT { COMMAND | help }', 255);
  out(
    lines([
      '30: wlan0: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 1500 qdisc mq state UP group default qlen 3000',
      '    inet 127.0.0.1/24 brd 127.0.0.255 scope global wlan0',
      '       valid_lft forever preferred_lft forever',
    ]),
  );
};

import { LOG_BUFFERS, LOG_LEVELS, type LogBuffer, type LogEntry } from '../../phone/log.ts';
import { CommandFailure, lines, untilAborted, type Command } from '../command.ts';
import { parseFlags, type Flags } from '../flags.ts';

const DEFAULT_BUFFERS: LogBuffer[] = ['main', 'system', 'crash'];
const FORMATS = ['threadtime', 'epoch', 'year'];
const THRESHOLDS = [...LOG_LEVELS, 'S'];

export const logcat: Command = async (args, { phone, out, signal }) => {
  const flags = parseFlags(args, {
    switches: ['-c', '-d', '-s'],
    valued: ['-b', '-v', '-t', '-T', '--pid'],
    refuse: (flag) => new CommandFailure(`logcat: Unknown option '${flag}'.`),
  });
  const buffers = chosenBuffers(flags);
  if (flags.has('-c')) return phone.log.clear(buffers);

  const format = formatter(flags);
  const passes = entryFilter(flags);
  const begun = new Set<LogBuffer>();
  const print = (entry: LogEntry): void => {
    if (!passes(entry)) return;
    const divider = begun.has(entry.buffer) ? '' : `--------- beginning of ${entry.buffer}\n`;
    begun.add(entry.buffer);
    out(divider + format(entry));
  };

  const { count, since } = parseTail(flags.last('-T') ?? flags.last('-t'), phone.now());
  const wanted = (entry: LogEntry): boolean =>
    buffers.includes(entry.buffer) && entry.time >= since;
  phone.log.entries.filter(wanted).slice(-count).forEach(print);
  if (flags.has('-d') || flags.has('-t')) return;

  const subscriptions = [
    phone.log.written.listen((entry) => wanted(entry) && print(entry)),
    phone.log.injected.listen(out),
  ];
  await untilAborted(signal);
  for (const stop of subscriptions) stop();
};

function commaSeparated(flags: Flags, flag: string): string[] {
  return flags.all(flag).flatMap((value) => value.split(','));
}

function chosenBuffers(flags: Flags): LogBuffer[] {
  if (!flags.has('-b')) return DEFAULT_BUFFERS;
  return commaSeparated(flags, '-b').flatMap((name) => {
    if (name === 'all') return LOG_BUFFERS;
    if (name === 'default') return DEFAULT_BUFFERS;
    const buffer = LOG_BUFFERS.find((known) => known === name);
    if (!buffer) throw new CommandFailure(`logcat: Unknown buffer '${name}' listed for -b.`);
    return buffer;
  });
}

/** A bare integer is a number of entries, not a time. */
function parseTail(text: string | undefined, now: number): { count: number; since: number } {
  if (text === undefined) return { count: Infinity, since: 0 };
  if (/^\d+$/.test(text)) return { count: Math.max(1, Number(text)), since: 0 };
  if (/^\d+\.\d+$/.test(text)) return { count: Infinity, since: Math.round(Number(text) * 1000) };

  const [, year = new Date(now).getUTCFullYear(), day, time] =
    /^(?:(\d{4})-)?(\d\d-\d\d) (\d\d:\d\d:\d\d\.\d+)$/.exec(text) ?? [];
  const since = Date.parse(`${year}-${day}T${time}Z`);
  if (Number.isNaN(since)) throw new CommandFailure(`logcat: -T '${text}' not in time format.`);
  return { count: Infinity, since };
}

/** Applies `--pid`, and operands of the form `TAG:LEVEL`. */
function entryFilter(flags: Flags): (entry: LogEntry) => boolean {
  const thresholds = new Map([['*', flags.has('-s') ? THRESHOLDS.indexOf('S') : 0]]);
  for (const expression of flags.operands) {
    const [tag = '', level = 'V'] = expression.split(':');
    const threshold = THRESHOLDS.indexOf(level.toUpperCase());
    if (threshold < 0)
      throw new CommandFailure(`logcat: Invalid filter expression '${expression}'.`);
    thresholds.set(tag, threshold);
  }
  const pid = flags.last('--pid');
  return (entry) =>
    (pid === undefined || entry.pid === Number(pid)) &&
    THRESHOLDS.indexOf(entry.level) >= (thresholds.get(entry.tag) ?? thresholds.get('*') ?? 0);
}

function formatter(flags: Flags): (entry: LogEntry) => string {
  const formats = commaSeparated(flags, '-v');
  const unknown = formats.find((format) => !FORMATS.includes(format));
  if (unknown !== undefined)
    throw new CommandFailure(`logcat: Invalid parameter '${unknown}' to -v.`);

  const stamp = (time: number): string => {
    if (formats.includes('epoch')) return (time / 1000).toFixed(3).padStart(23);
    const full = new Date(time).toISOString().replace('T', ' ').replace('Z', '');
    return formats.includes('year') ? full : full.slice('YYYY-'.length);
  };
  return ({ time, pid, tid = pid, level, tag, text }) => {
    const ids = [pid, tid].map((id) => String(id).padStart(5)).join(' ');
    const prefix = `${stamp(time)} ${ids} ${level} ${tag.padEnd(8)}: `;
    return lines(text.split('\n').map((line) => prefix + line));
  };
}

import type { Subject } from '../../model/policy.ts';
import { shapes } from '../shell/command-shapes.ts';
import { readWhole } from '../shell/pattern.ts';
import { EXIT_TRAILER, readLine } from '../shell/shell-line.ts';
import { PUSHED_FILES, pushedFilePattern } from '../shell/slots.ts';

/** One thing sent to adb or to a device, as an audit would record it. */
export interface DeviceCall {
  serial: string | null;
  via: 'host' | 'service' | 'push' | 'control';
  request: string;
}

/** One kind of thing that may be sent. */
export interface RequestShape {
  name: string;
  via: DeviceCall['via'] | 'shell';
  pattern: string;
  purpose: string;
  changesDevice: boolean;
}

interface PlainShape extends RequestShape {
  accepts: RegExp;
}

type Row = [name: string, pattern: string, accepts: RegExp, purpose: string];

function table(via: DeviceCall['via'], { reads, changes }: Record<string, Row[]>): PlainShape[] {
  const rows = (list: Row[] = [], changesDevice: boolean): PlainShape[] =>
    list.map(([name, pattern, accepts, purpose]) => ({
      name,
      via,
      pattern,
      accepts,
      purpose,
      changesDevice,
    }));
  return [...rows(reads, false), ...rows(changes, true)];
}

function push(kind: keyof typeof PUSHED_FILES, name: string, purpose: string): Row {
  return [name, PUSHED_FILES[kind], pushedFilePattern(kind), purpose];
}

/** A name or an IPv4 address, or an IPv6 address in brackets. */
export const HOST = String.raw`[a-z\d][\w.-]*|\[[\da-f:.]+(?:%\w+)?\]`;
const ADDRESS = String.raw`(?:${HOST}):\d{1,5}`;
const withAddress = (source: string): RegExp => new RegExp(`^${source}$`, 'i');

// prettier-ignore
const PLAIN_SHAPES = [
  ...table('host', {
    reads: [
      ['listDevices', 'host:devices-l', /^host:devices-l$/, 'List the devices'],
      ['trackDevices', 'host:track-devices', /^host:track-devices$/, 'Follow the devices'],
      ['announced', 'host:mdns:services', /^host:mdns:services$/, 'List phones on the network'],
    ],
    changes: [
      ['connect', 'host:connect:<address>', withAddress(`host:connect:${ADDRESS}`),
        'Connect over Wi-Fi'],
      ['disconnect', 'host:disconnect:[<address>]', withAddress(`host:disconnect:(${ADDRESS})?`),
        'Disconnect'],
      ['pair', 'host:pair:<code>:<address>', withAddress(`host:pair:\\d{6}:${ADDRESS}`), 'Pair'],
    ],
  }),
  ...table('service', {
    reads: [
      ['scrcpySocket', 'localabstract:scrcpy_########', /^localabstract:scrcpy_[\da-f]{8}$/,
        'Connect to the video stream'],
    ],
    changes: [['listenOnTcp', 'tcpip:<port>', /^tcpip:\d{1,5}$/, 'Switch adbd to Wi-Fi']],
  }),
  ...table('push', {
    reads: [push('scrcpyServer', 'pushScrcpy', 'Copy the scrcpy server, which deletes itself')],
    changes: [
      push('injector', 'pushInjector', 'Copy the multi-touch helper'),
      push('apk', 'pushApk', 'Copy an APK, to install it'),
      push('archive', 'pushArchive', 'Copy app data, to write it'),
    ],
  }),
  // scrcpy's messages are checked in their JSON form, from which the bytes are made.
  ...table('control', {
    reads: [
      ['scrcpyReset', 'scrcpy reset-video', /^{"type":"reset-video"}$/, 'Ask for a key frame'],
    ],
    changes: [
      ['scrcpyTouch', 'scrcpy touch (down|move|up) <finger> <x> <y>', /^{"type":"touch",/,
        'Move a finger'],
      ['scrcpyKey', 'scrcpy key (down|up) <key>',
        /^{"type":"key","phase":"(down|up)","keycode":(?<key>\d{1,5})}$/, 'Press a key'],
      ['scrcpyText', 'scrcpy text <text>', /^{"type":"text",/, 'Type ASCII text'],
      ['scrcpyPaste', 'scrcpy paste <text>', /^{"type":"paste",/, 'Paste other text'],
      ['helperTouch', 'helper touch [<finger> <x> <y>]…', /^touch( -?[\d.]+)*$/, 'Move fingers'],
    ],
  }),
];

const SHELL_SHAPES = Object.entries(shapes).map(([name, { grammar, purpose, changesDevice }]) => ({
  name,
  via: 'shell' as const,
  pattern: grammar.label,
  grammar,
  purpose,
  changesDevice,
}));

/** Everything that Playproof can send to adb or to a device. */
export const REQUEST_SHAPES: readonly RequestShape[] = [...SHELL_SHAPES, ...PLAIN_SHAPES];

export interface Recognized {
  shape: RequestShape;
  subjects: Subject[];
}

/** Reads the final text of a request, whoever made it. Undefined where it fits no shape. */
export function recognize({ via, request }: Omit<DeviceCall, 'serial'>): Recognized | undefined {
  if (via === 'service' && request.startsWith('exec:')) {
    return recognizeLine(request.slice('exec:'.length));
  }
  const shape = PLAIN_SHAPES.find((each) => each.via === via && each.accepts.test(request));
  const key = shape?.accepts.exec(request)?.groups?.key;
  return shape && { shape, subjects: key === undefined ? [] : [{ key: Number(key) }] };
}

function recognizeLine(line: string): Recognized | undefined {
  const tokens = readLine(line.endsWith(EXIT_TRAILER) ? line.slice(0, -EXIT_TRAILER.length) : line);
  if (!tokens) return undefined;
  for (const shape of SHELL_SHAPES) {
    const subjects = readWhole(shape.grammar, tokens);
    if (subjects) return { shape, subjects };
  }
  return undefined;
}

import { Duplex, Readable } from 'node:stream';
import { unstoppable } from '../../core/base/waiting.ts';
import type { AdbServer } from '../../core/device/adb/adb-server.ts';
import { parseDeviceList } from '../../core/device/adb/device-list.ts';
import { parseMdnsServices } from '../../core/device/adb/discovery.ts';
import { SocketReader } from '../../core/device/adb/socket-reader.ts';
import { parsePreferences } from '../../core/device/app-data/preferences.ts';
import { parseLaunch, parseLauncherActivity } from '../../core/device/apps.ts';
import { parseAppBuild, parseProperties } from '../../core/device/facts.ts';
import { RoundTrips } from '../../core/device/lag.ts';
import type { Link } from '../../core/device/link.ts';
import { IncidentReader, mayBelongTo } from '../../core/device/logcat/incidents.ts';
import { parseLogLine } from '../../core/device/logcat/log-line.ts';
import { parseMediaSessions } from '../../core/device/media-sessions.ts';
import { parseInstallFailure } from '../../core/device/packages/install-failures.ts';
import { readVideoPackets } from '../../core/device/scrcpy/video-packets.ts';
import * as dumpsys from '../../core/device/screen/dumpsys.ts';
import { parseScreencap } from '../../core/device/screen/screencap.ts';
import { shapes } from '../../core/device/shell/command-shapes.ts';
import { EXIT_MARK } from '../../core/device/shell/shell-line.ts';
import { Shell } from '../../core/device/shell/shell.ts';
import { ContactReader, parseInputEvent } from '../../core/device/touch/contacts.ts';
import { parseTouchscreens } from '../../core/device/touch/touchscreens.ts';
import { extractDump } from '../../core/device/ui-dump.ts';
import { AnnexBSplitter } from '../../core/device/video/annex-b.ts';
import * as vitals from '../../core/device/vitals/parsers.ts';
import { describeTree } from '../../core/hierarchy/describe/describe-tree.ts';
import { parseUiTree } from '../../core/hierarchy/ui-tree.ts';
import { tinyClip } from '../../testing/tiny-clip.ts';
import { button, dumpOf, listOf, view } from '../../testing/ui-dumps.ts';
import * as samples from './device-samples.ts';
import { seedsOf, type Target } from './target.ts';

const APP = 'com.example.game';

/** Cut at places that depend on the input alone, so that a failure can be repeated. */
function chunksOf(input: Buffer): Buffer[] {
  const size = Math.ceil(input.length / (1 + (input.length % 13)));
  const chunks: Buffer[] = [];
  for (let at = 0; at < input.length; at += size) chunks.push(input.subarray(at, at + size));
  return chunks;
}

function socketOf(input: Buffer): Duplex {
  return Duplex.from(Readable.from(chunksOf(input)));
}

async function linesOf(input: Buffer): Promise<string[]> {
  const lines: string[] = [];
  for await (const line of new SocketReader(socketOf(input)).lines()) lines.push(line);
  return lines;
}

function ofText(name: string, seeds: string[], read: (text: string) => boolean): Target {
  return { name, seeds: seedsOf(...seeds), read: (input) => read(input.toString()) };
}

function words(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer);
}

const { config, pictures } = tinyClip(0, 1);
const KEY_PICTURE = Buffer.concat(pictures.map(({ data }) => data));
const DELTA_PICTURE = Buffer.from('00000001419a2026', 'hex');

function scrcpyPacket(flags: number, data: Uint8Array): Buffer {
  const header = Buffer.alloc(12);
  header.writeUInt8(flags);
  header.writeUInt32BE(data.length, 8);
  return Buffer.concat([header, data]);
}

const DUMP = dumpOf([
  listOf(['Lamps', '商店 &amp; more']),
  view('EditText', [0, 0, 500, 150], { hint: 'Name', focused: true }),
  button('', [600, 0, 750, 150], { 'content-desc': 'More options', id: 'menu_more' }),
]);

export const DEVICE_TARGETS: Target[] = [
  ofText('device list', [samples.DEVICE_LIST], (text) => parseDeviceList(text).length > 0),
  ofText('mDNS list', [samples.MDNS_LIST], (text) => parseMdnsServices(text).length > 0),
  ofText(
    'UI dump',
    [`<?xml version='1.0' ?>${DUMP.replaceAll('><', '>\n<')}UI hierchary dumped to: /dev/tty`],
    (text) => describeTree(parseUiTree(extractDump(text))).controls.length > 0,
  ),
  {
    name: 'logcat',
    seeds: seedsOf(...samples.LOGS),
    async read(input) {
      const reader = new IncidentReader();
      for (const line of await linesOf(input)) {
        const entry = parseLogLine(line);
        if (entry) reader.push(entry);
      }
      return reader.take().some((incident) => mayBelongTo(incident, APP));
    },
  },
  ofText('dumpsys', [samples.WINDOWS], (text) => {
    dumpsys.isSecureWindow(text, `${APP}/.Main`);
    dumpsys.parseActivityState(text);
    dumpsys.parseWakefulness(text);
    dumpsys.parseDisplaySize(text);
    dumpsys.parseDisplayIds(text);
    return dumpsys.parseWindowState(text).focusedApp !== null;
  }),
  ofText('vitals', [samples.VITALS, '77 78\n'], (text) => {
    vitals.gameLayers(vitals.parseLayers(text), APP);
    vitals.parsePresentTimes(text);
    vitals.parsePssKb(text);
    vitals.parseBatteryCelsius(text);
    vitals.parseThermalCelsius(text);
    return (vitals.parseMainPid(text) ?? vitals.parseProcessTimes(text)) !== null;
  }),
  ofText('getevent -lp', [samples.PANEL], (text) => parseTouchscreens(text).length > 0),
  {
    name: 'getevent -lt',
    seeds: seedsOf(...samples.TOUCHES),
    async read(input) {
      const reader = new ContactReader();
      const events = (await linesOf(input)).flatMap((line) => parseInputEvent(line) ?? []);
      return events.flatMap((event) => reader.read(event)?.contacts ?? []).length > 0;
    },
  },
  ofText('media session', [samples.MEDIA_SESSIONS], (text) => parseMediaSessions(text).length > 0),
  ofText('pm, am and getprop', samples.PACKAGE_ANSWERS, (text) =>
    [
      parseInstallFailure(text)?.reason !== null,
      parseLaunch(text).started,
      parseLauncherActivity(text),
      parseProperties(text).model,
      parseAppBuild(text, APP).version_code,
    ].some(Boolean),
  ),
  ofText(
    'preferences',
    [samples.PREFERENCES],
    (text) => parsePreferences(text, 'a.xml').length > 0,
  ),
  {
    name: 'screencap',
    seeds: [
      Buffer.concat([words(4, 3, 1, 0), Buffer.alloc(4 * 3 * 4, 7)]),
      Buffer.concat([Buffer.from('[Warning] Multiple displays\n'), words(2, 2, 4, 7, 7)]),
      Buffer.concat([words(2, 2, 3), Buffer.alloc(2 * 2 * 3, 7)]),
    ],
    read(input) {
      const { width, height, rgba } = parseScreencap(input);
      if (rgba.length !== 4 * width * height) throw new Error('The pixels do not fit the size.');
      return true;
    },
  },
  {
    name: 'shell framing',
    seeds: seedsOf(`1772600767.890\n${EXIT_MARK}0\n`, `said ${EXIT_MARK}1\r\n${EXIT_MARK}127\r\n`),
    async read(input) {
      const adb = { settings: { timeoutMs: 1000 }, openService: async () => socketOf(input) };
      const shell = new Shell(
        adb as unknown as AdbServer,
        { serial: 'phone', roundTrips: new RoundTrips() } as Link,
      );
      const { exitCode } = await shell.run(shapes.time(), unstoppable());
      if (!Number.isInteger(exitCode)) throw new Error(`The exit code is ${exitCode}.`);
      return true;
    },
  },
  {
    name: 'scrcpy video',
    seeds: [
      Buffer.concat([
        Buffer.from(`${'phone'.padEnd(64, '\0')}h264`),
        words(16, 16),
        scrcpyPacket(0x80, config),
        scrcpyPacket(0x40, KEY_PICTURE),
        scrcpyPacket(0, DELTA_PICTURE),
      ]),
    ],
    async read(input) {
      let packets = 0;
      for await (const _ of readVideoPackets(new SocketReader(socketOf(input)))) packets++;
      return packets > 0;
    },
  },
  {
    name: 'Annex B',
    seeds: [Buffer.concat([config, KEY_PICTURE, DELTA_PICTURE, DELTA_PICTURE])],
    read(input) {
      const splitter = new AnnexBSplitter();
      const packets = chunksOf(input).flatMap((chunk) => splitter.push(chunk, 0));
      return packets.length + splitter.flush().length > 0;
    },
  },
];

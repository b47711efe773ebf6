import { spawn } from 'node:child_process';
import { readFileSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { describe, expect, it, onTestFinished } from 'vitest';
import { installedPath } from '../core/base/installation.ts';
import { LIMITS, MEGABYTE } from '../core/base/limits.ts';
import { SocketReader } from '../core/device/adb/socket-reader.ts';
import { assertMovable } from '../core/device/app-data/data-folder.ts';
import { parseLogLine } from '../core/device/logcat/log-line.ts';
import { readVideoPackets } from '../core/device/scrcpy/video-packets.ts';
import { RoundTrips } from '../core/device/lag.ts';
import { shapes } from '../core/device/shell/command-shapes.ts';
import { Shell } from '../core/device/shell/shell.ts';
import { readStoredReport } from '../core/evidence/history/stored-report.ts';
import { readTrace } from '../core/evidence/trace-file.ts';
import { parseUiTree } from '../core/hierarchy/ui-tree.ts';
import { JsonDocument } from '../core/model/json-document.ts';
import { formatProblem, isError } from '../core/model/problem.ts';
import { ApkFolder } from '../core/project/apk-folder.ts';
import { readConfig } from '../core/project/config-file.ts';
import { decodeImage, readImage } from '../core/vision/image-file.ts';
import { scratchProject } from '../testing/authoring.ts';
import { isolatedEnvironment } from '../testing/cli.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { act, see, taskOf } from '../testing/task-parts.ts';
import { eventsOfRun, traceOf } from '../testing/traced-run.ts';

// Each limit, just past it. Those of HTTP and the WebSocket are tested with their servers.

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const emptyNodes = (count, prefix = 'n') =>
  Object.fromEntries(times(count, (index) => [prefix + index, {}]));
const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);

/** A sparse file, one byte over. */
function fileOver(megabytes, name, folder = scratchFolder({ [name]: '' })) {
  truncateSync(join(folder, name), megabytes * MEGABYTE + 1);
  return join(folder, name);
}

async function errorsIn(files, name = 't') {
  const inFolder = Object.entries(files).map(([file, text]) => [`task_definitions/${file}`, text]);
  const { call } = await scratchProject(Object.fromEntries(inFolder));
  const { problems } = await call('task.check', { tasks: [name] });
  return problems.filter(isError).map(formatProblem).join('\n');
}

it('the manual states every limit, as the code has it', () => {
  const page = readFileSync(installedPath('docs', 'limits.md'), 'utf8');
  const rows = [...page.matchAll(/^\| `(\w+)` +\|[^|]+\| ([\d,]+)( MB)? +\|/gm)];
  const stated = rows.map(([, name, figure]) => [name, Number(figure.replaceAll(',', ''))]);
  expect(stated).toEqual(Object.entries(LIMITS));
  for (const [, name, , unit] of rows) expect(Boolean(unit), name).toBe(name.endsWith('Megabytes'));
});

describe('a file that is too large is refused unread', () => {
  it.each(['t.json', 't.recipe', 'common/part.json', 'suites/s.json'])('%s', async (name) => {
    const { call, root } = await scratchProject({
      'task_definitions/u.json': taskOf({ A: see('A') }, { includes: ['common/part.json'] }),
      'task_definitions/common/part.json': { nodes: { B: see('B') } },
      [`task_definitions/${name}`]: '',
    });
    const file = fileOver(LIMITS.textMegabytes, `task_definitions/${name}`, root);
    expect((await call('task.check', {})).problems.filter(isError)).toMatchObject([
      { file, message: expect.stringMatching(/over the limit of 16 MB\. Check/) },
    ]);
  });

  it('config.yaml, an image, a report and a model', async () => {
    const { problems } = await readConfig(fileOver(LIMITS.yamlMegabytes, 'config.yaml'));
    expect(problems[0].message).toMatch('config.yaml is over the limit of 1 MB');
    await expect(readImage(fileOver(LIMITS.imageMegabytes, 'a.png'))).rejects.toThrow(
      'a.png is over the limit of 64 MB',
    );
    await expect(readStoredReport(fileOver(LIMITS.reportMegabytes, 'report.json'))).rejects.toThrow(
      'report.json is over the limit of 128 MB',
    );
    const { workspace, root } = await scratchProject({ 'assets/models/a.onnx': '' });
    fileOver(LIMITS.modelMegabytes, 'assets/models/a.onnx', root);
    await expect(workspace.assets.detector('a')).rejects.toThrow('over the limit of 512 MB');
  });

  it('an image of a few bytes that claims too many pixels', async () => {
    const bitmap = Buffer.alloc(54);
    bitmap.write('BM');
    bitmap.writeInt32LE(LIMITS.imageMegapixels * 1000, 18);
    bitmap.writeInt32LE(-1001, 22);
    await expect(decodeImage(bitmap, 'a.bmp')).rejects.toThrow('40000×1001, over the limit of 40');
  });

  // Elsewhere a file of this size may really be written.
  it.runIf(process.platform === 'linux')('an APK', async () => {
    const folder = new ApkFolder(dirname(fileOver(LIMITS.apkMegabytes, 'a.apk')));
    await expect(folder.inspect('a.apk')).rejects.toThrow('over the limit of 4 GB');
  });

  it("an app's data", () => {
    const bytes = LIMITS.appDataMegabytes * MEGABYTE;
    assertMovable(bytes, 'The save');
    expect(() => assertMovable(bytes + 1, 'The save')).toThrow('over the limit of 100 MB');
  });
});

describe('nesting', () => {
  it('of JSON is refused at the bracket that is too many', () => {
    expect(JsonDocument.parse('t.json', nested(LIMITS.nesting))).toBeInstanceOf(JsonDocument);
    expect(formatProblem(JsonDocument.parse('t.json', `\n${nested(LIMITS.nesting + 1)}`))).toMatch(
      /^t\.json:2:101: error: This is nested more than 100 levels/,
    );
  });

  it.each([LIMITS.nesting, 50_000])('of arguments is refused at %i levels', async (levels) => {
    const { call } = await scratchProject({ 'task_definitions/.keep': '' });
    await expect(call('task.check', { content: JSON.parse(nested(levels)) })).rejects.toMatchObject(
      {
        code: 'bad-argument',
        message: expect.stringContaining('nested more than 100 levels'),
      },
    );
  });
});

describe('YAML', () => {
  const messagesOf = async (text) => {
    const { problems } = await readConfig(join(scratchFolder({ 'c.yaml': text }), 'c.yaml'));
    return problems.map(formatProblem).join('\n');
  };
  const aliases = (name, count) => `[${times(count, () => `*${name}`).join(', ')}]`;
  const laughs = times(9, (at) => `_${at + 1}: &a${at + 1} ${aliases(`a${at}`, 9)}`).join('\n');

  it.each([
    ['nesting', `_a: ${nested(LIMITS.nesting)}`, /:1:104: .*nested more than 100 levels/],
    ['endless nesting', `_a: ${'['.repeat(5000)}`, /nested more than 100 levels/],
    ['aliases', `_a: &a 1\n_b: ${aliases('a', LIMITS.yamlAliasUses + 1)}`, /:2:\d+: .*100 aliases/],
    ['an alias bomb', `_0: &a0 ha\n${laughs}`, /more than 100 times/],
    ['a repeated key', 'locale: en\nlocale: zh', /:2:1: .*"locale" stands twice/],
  ])('refuses %s', async (_, text, message) => {
    expect(await messagesOf(text)).toMatch(message);
  });

  it('takes as much as the limits allow', async () => {
    const text = `_a: &a 1\n_b: ${aliases('a', LIMITS.yamlAliasUses)}\n_c: ${nested(LIMITS.nesting - 1)}`;
    expect(await messagesOf(text)).toBe('');
  });
});

describe('a task, recipe or suite', () => {
  const typing = act('input_text', { text: '${a}'.repeat(LIMITS.filledCharacters / 1e5) + '${b}' });

  it.each([
    [
      'nodes, with those included',
      () => ({
        'part.json': { nodes: emptyNodes(LIMITS.taskNodes) },
        't.json': taskOf({ Last: see('A') }, { includes: ['part.json'] }),
      }),
      /^.*t\.json:4:5: error: node "Last": A task has at most 50,000 nodes.*$/,
    ],
    [
      'includes',
      () => ({
        't.json': taskOf({ A: see('A') }, { includes: times(LIMITS.includes + 1, String) }),
      }),
      /^.*"includes" lists more than 1,000 files.*$/,
    ],
    [
      'filled characters',
      () => ({ 't.json': taskOf({ A: typing }, { params: { a: 'x'.repeat(1e5), b: 'x' } }) }),
      /node "A": Parameters fill in more than 16,000,000 characters/,
    ],
    [
      'characters to recognise',
      () => ({ 't.json': taskOf({ A: see('x'.repeat(LIMITS.expectedCharacters + 1)) }) }),
      /"recognition.expected" must be at most 1000 characters/,
    ],
    [
      'lines',
      () => ({ 't.recipe': times(LIMITS.recipeLines + 1, () => 'back').join('\n') }),
      /t\.recipe:10001:1: .*at most 10,000 lines/,
    ],
    [
      'characters on a line',
      () => ({ 't.recipe': `back\n${'#'.repeat(LIMITS.recipeLineCharacters + 1)}` }),
      /t\.recipe:2:1: .*at most 10,000 characters/,
    ],
    [
      'cases',
      () => ({ 'suites/t.json': { cases: times(LIMITS.suiteCases + 1, String), landing: null } }),
      /^.*"cases" lists more than 1,000 cases.*$/,
    ],
  ])('is refused for its %s', async (_, files, message) => {
    expect(await errorsIn(files())).toMatch(message);
  });

  it('may end its last line', async () => {
    const text = `back\n${'\n'.repeat(LIMITS.recipeLines - 1)}`;
    expect(await errorsIn({ 't.recipe': text })).toBe('');
  });

  it.each([
    ['task.inspect', { name: 't', text: ' '.repeat(LIMITS.textMegabytes * MEGABYTE + 1) }, '16 MB'],
    [
      'suite.inspect',
      { name: 't', text: ' '.repeat(LIMITS.suiteMegabytes * MEGABYTE + 1) },
      '1 MB',
    ],
    [
      'suite.run',
      { suite: 's', devices: times(LIMITS.suiteDevices + 1, () => 'sim') },
      'at most 64',
    ],
  ])('is refused as an argument of %s', async (command, input, message) => {
    const { call } = await scratchProject();
    await expect(call(command, input)).rejects.toThrow(message);
  });
});

describe('an import writes nothing', () => {
  const or = (count, name) => ({ recognition: 'Or', any_of: times(count, () => name) });
  const colours = times(500, () => [0, 0, 0]);
  const colour = { recognition: 'ColorMatch', lower: colours, upper: colours };

  it.each([
    ['nodes', () => emptyNodes(LIMITS.taskNodes + 1), /a\.json:50002:3: .*at most 50,000 nodes/],
    [
      'copies',
      () => ({ B: colour, A: or(LIMITS.importedRecognitions / colours.length, 'B') }),
      /node "A", .* more than 100,000 recognitions/,
    ],
    [
      'text',
      () => ({
        A: or(LIMITS.textMegabytes, 'B'),
        B: { recognition: 'NeuralNetworkDetect', model: 'x'.repeat(MEGABYTE) },
      }),
      /a task of more than 16 MB/,
    ],
  ])('of a pipeline with too many %s', async (_, pipeline, message) => {
    const { call, workspace, root } = await scratchProject({ 'a.json': pipeline() });
    await expect(call('task.import', { files: [join(root, 'a.json')] })).rejects.toThrow(message);
    expect(workspace.tasks.names()).toEqual([]);
  });
});

describe('what a device sends', () => {
  const readerOf = (chunks) => new SocketReader(Readable.from(chunks));

  it.each([
    ['characters', LIMITS.dumpCharacters, (count) => ' '.repeat(count)],
    ['nodes', LIMITS.dumpNodes, (count) => '<node/>'.repeat(count)],
    ['levels', LIMITS.dumpNesting, (count) => '<node>'.repeat(count)],
  ])('a dump fails for its %s', (unit, limit, dumpOf) => {
    expect(() => parseUiTree(dumpOf(limit + 1))).toThrow(
      expect.objectContaining({ code: 'dump-failed', message: expect.stringContaining(unit) }),
    );
  });

  it('an answer that never ends is refused', async () => {
    const megabyte = Buffer.alloc(MEGABYTE);
    const output = [...times(LIMITS.shellMegabytes, () => megabyte), Buffer.alloc(1)];
    const adb = { settings: { timeoutMs: 60_000 }, openService: async () => Readable.from(output) };
    const answer = new Shell(adb, { serial: 'p', roundTrips: new RoundTrips() }).run(
      shapes.time(),
      new AbortController().signal,
    );
    await expect(answer).rejects.toThrow(/^p's answer to .* is over the limit of 128 MB/);
  });

  it('a line is cut, however it arrives, and the next is whole', async () => {
    const limit = LIMITS.deviceLineCharacters;
    const long = '1.000 1 1 I Tag: '.padEnd(limit + 1, 'x');
    const lines = [];
    const chunks = [long, long, `\n${long}\nnext\n`].map((text) => Buffer.from(text));
    for await (const line of readerOf(chunks).lines()) lines.push(line);
    expect(lines).toEqual([long.slice(0, limit), long.slice(0, limit), 'next']);
    expect(parseLogLine(long).message).toBe(long.slice(17, limit));
  });

  it('a video packet is refused by its header', async () => {
    const stream = Buffer.alloc(64 + 12 + 12);
    stream.write('h264', 64);
    stream.writeUInt32BE(LIMITS.videoPacketMegabytes * MEGABYTE + 1, stream.length - 4);
    await expect(readVideoPackets(readerOf([stream])).next()).rejects.toThrow('corrupt');
  });
});

it('an MCP request on stdio is refused by its id, and the next is answered', async () => {
  const args = [installedPath('bin', 'playproof.js'), 'mcp', '--project', scratchFolder()];
  const child = spawn(process.execPath, [...args, '--device', 'sim'], {
    env: isolatedEnvironment({}),
  });
  onTestFinished(() => void child.kill());
  const padded = (id, bytes) =>
    `${`{"jsonrpc":"2.0","id":${id},"method":"ping"`.padEnd(bytes - 2)}}\n`;
  const limit = LIMITS.mcpRequestMegabytes * MEGABYTE;
  child.stdin.write(padded(1, limit + 1) + padded(2, limit));

  const replies = [];
  for await (const line of createInterface(child.stdout)) {
    if (replies.push(JSON.parse(line)) === 2) break;
  }
  expect(replies).toMatchObject([
    { id: 1, error: { message: expect.stringContaining('The limit is 10 MB') } },
    { id: 2, result: {} },
  ]);
});

it('a line of a trace that is too long costs only itself', async () => {
  const [start, ...rest] = await eventsOfRun();
  const long = JSON.stringify({ event: 'unknown' }).replace(
    ':',
    ':'.padEnd(LIMITS.traceLineCharacters),
  );
  const folder = scratchFolder({ 'trace.jsonl': `${traceOf([start])}${long}\n${traceOf(rest)}` });
  const events = [];
  expect(await readTrace(folder, (event) => events.push(event))).toBe(1);
  expect(events).toHaveLength(1 + rest.length);
});

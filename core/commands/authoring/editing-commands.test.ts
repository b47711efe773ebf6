import { execFile } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { scratchProject, stripedPng, taskText } from '../../../testing/authoring.ts';
import { installedPath } from '../../base/installation.ts';

const FILE = 'task_definitions/shop.json';
const OLD = taskText();
const edited = (comment: string) => taskText(undefined, comment);
const run = promisify(execFile);

function saveCommandLine(root: string, input: object) {
  const cli = installedPath('dist', 'cli.js');
  return [cli, 'call', 'task.save', JSON.stringify(input), '--project', root, '--json'];
}

describe('task.read', () => {
  it('gives the text of a file that does not parse', async () => {
    const { call } = await scratchProject({ [FILE]: '{ "entry": ' });
    const read = await call('task.read', { name: 'shop' });
    expect(read).toMatchObject({ text: '{ "entry": ', problems: [], layout: [], draft: null });
    expect(read.version).toMatch(/^\d+$/);
  });

  it('reads UTF-16, and takes its version as the base of a save', async () => {
    const { call } = await scratchProject({ [FILE]: Buffer.from(`\ufeff${OLD}`, 'utf16le') });
    const { text, version } = await call('task.read', { name: 'shop' });
    expect(text).toBe(OLD);
    const outcome = await call('task.save', { name: 'shop', text, base_version: version });
    expect(outcome.saved).toBe(true);
  });

  it('gives the fragments that it can, and a problem for each other', async () => {
    const includes = ['common/gone.json', 'common/good.json', 'common/bad.json', '../out.json'];
    const { call } = await scratchProject({
      [FILE]: { entry: 'A', includes },
      'task_definitions/common/good.json': '{"nodes": {}}',
      'task_definitions/common/bad.json': '{',
      'out.json': '{"nodes": {}}',
    });
    const { fragments, problems } = await call('task.read', { name: 'shop' });
    expect(fragments.map(({ text }) => text)).toEqual(['{"nodes": {}}']);
    expect(problems.map(({ code }) => code)).toEqual(['include', 'syntax', 'include']);
  });

  it('keeps a layout and a draft, and opens without them where they are damaged', async () => {
    const { call, root } = await scratchProject({ [FILE]: OLD });
    const draft = { text: '{ half', base_text: OLD };
    await call('layout.save', { name: 'shop', positions: [['__proto__', 1.5, -2]] });
    await call('draft.save', { name: 'shop', draft });
    const kept = { layout: [['__proto__', 1.5, -2]], draft };
    expect(await call('task.read', { name: 'shop' })).toMatchObject(kept);

    writeFileSync(join(root, 'task_definitions/.layout/shop.json'), '<<<<<<< HEAD');
    writeFileSync(join(root, 'outputs/drafts/shop.json'), '');
    expect(await call('task.read', { name: 'shop' })).toMatchObject({ layout: [], draft: null });
  });
});

it('tells a template that is absent from one that is empty, in unsaved text', async () => {
  const { call } = await scratchProject({
    'assets/templates/empty.png': '',
    'assets/templates/sound.png': await stripedPng(),
  });
  const messagesFor = async (template: string) => {
    const text = taskText({ type: 'template', template });
    const { problems } = await call('task.inspect', { name: 'shop', text });
    return problems.map(({ node, message }) => `${node}: ${message}`);
  };
  expect(await messagesFor('sound')).toEqual([]);
  expect(await messagesFor('gone')).toEqual([expect.stringMatching(/^A: .*no template "gone"/)]);
  expect(await messagesFor('empty')).toEqual([expect.stringMatching(/empty\.png is empty/)]);
});

describe('task.save', () => {
  it('writes the very text, and clears the draft', async () => {
    const { call, text } = await scratchProject({ [FILE]: OLD });
    await call('draft.save', { name: 'shop', draft: { text: edited('新'), base_text: OLD } });
    const { version } = await call('task.save', { name: 'shop', text: edited('新') });
    expect(text(FILE)).toBe(edited('新'));
    expect(await call('task.read', { name: 'shop' })).toMatchObject({ version, draft: null });
  });

  it.each(['', '{ "entry": ', '{"entry": "Nowhere", "nodes": {}}'])(
    'leaves the file and the draft intact for %j',
    async (invalid) => {
      const { call } = await scratchProject({ [FILE]: OLD });
      const draft = { text: invalid, base_text: OLD };
      await call('draft.save', { name: 'shop', draft });
      await expect(call('task.save', { name: 'shop', text: invalid })).rejects.toMatchObject({
        code: 'invalid-file',
        message: expect.stringContaining('shop.json:1:'),
      });
      expect(await call('task.read', { name: 'shop' })).toMatchObject({ text: OLD, draft });
    },
  );

  it('lets the first of two saves at once win, and shows it to the second', async () => {
    const { call, text } = await scratchProject({ [FILE]: OLD });
    const { version: base_version } = await call('task.read', { name: 'shop' });
    const [first, second] = await Promise.all([
      call('task.save', { name: 'shop', text: edited('one'), base_version }),
      call('task.save', { name: 'shop', text: edited('two'), base_version }),
    ]);
    expect(first.saved).toBe(true);
    expect(second).toEqual({ saved: false, version: first.version, text: edited('one') });
    expect(text(FILE)).toBe(edited('one'));
  });

  it('lets one of several processes win', async () => {
    const { call, text, root } = await scratchProject({ [FILE]: OLD });
    const { version: base_version } = await call('task.read', { name: 'shop' });
    const texts = ['one', 'two', 'three'].map(edited);
    const outcomes = await Promise.all(
      texts.map(async (each) => {
        const input = { name: 'shop', text: each, base_version };
        return JSON.parse((await run(process.execPath, saveCommandLine(root, input))).stdout);
      }),
    );
    expect(texts.filter((_, index) => outcomes[index].saved)).toEqual([text(FILE)]);
  });

  it('saves a task whose file has gone since it was read', async () => {
    const { call, text, root } = await scratchProject({ [FILE]: OLD });
    const { version: base_version } = await call('task.read', { name: 'shop' });
    rmSync(join(root, FILE));
    await call('task.save', { name: 'shop', text: edited('back'), base_version });
    expect(text(FILE)).toBe(edited('back'));
  });

  describe.skipIf(process.platform === 'win32')('cut off half-way', () => {
    const input = { name: 'shop', text: edited('long '.repeat(2000)) };

    it('leaves the old file whole when the write fails', async () => {
      const { text, root } = await scratchProject({ [FILE]: OLD });
      const limited = ['-c', 'ulimit -f 2; exec "$@"', 'sh', process.execPath];
      await expect(run('sh', [...limited, ...saveCommandLine(root, input)])).rejects.toThrow(/./);
      expect(text(FILE)).toBe(OLD);
    });

    it('leaves the old file whole, and no lock, when the process is killed', async () => {
      const dieOnSync = "require('fs').fsync = () => process.kill(process.pid, 'SIGKILL');";
      const { call, text, root } = await scratchProject({ [FILE]: OLD, 'die.cjs': dieOnSync });
      const args = ['--require', join(root, 'die.cjs'), ...saveCommandLine(root, input)];
      await expect(run(process.execPath, args)).rejects.toMatchObject({ signal: 'SIGKILL' });
      expect(text(FILE)).toBe(OLD);
      expect(await call('task.list', {})).toEqual({ tasks: ['shop'] });
      expect((await call('task.save', input)).saved).toBe(true);
    });
  });
});

it.each([
  '',
  '..',
  '../up',
  '..\\up',
  'a/b',
  '.hidden',
  'C:task',
  'why?',
  'a\0b',
  'CON',
  'nul.backup',
  'lpt1',
  'dot.',
  'space ',
  '长'.repeat(90),
])('refuses the name %j in every command, and writes nothing', async (name) => {
  const { call, root } = await scratchProject({ [FILE]: OLD, 'up.json': OLD });
  const outcomes = await Promise.allSettled([
    call('task.read', { name }),
    call('task.inspect', { name, text: OLD }),
    call('task.save', { name, text: OLD }),
    call('layout.save', { name, positions: [] }),
    call('draft.save', { name, draft: { text: '', base_text: '' } }),
    call('task.create', { name }),
    call('task.duplicate', { name: 'shop', to: name }),
    call('task.rename', { name: 'shop', to: name }),
    call('task.rename', { name, to: 'taken' }),
    call('task.delete', { name }),
    call('task.restore', { id: name }),
  ]);
  for (const outcome of outcomes)
    expect(outcome).toMatchObject({ reason: { code: 'bad-argument' } });
  expect(readdirSync(join(root, 'task_definitions'))).toEqual(['shop.json']);
  expect(readdirSync(join(root, 'outputs'))).toEqual(['logs']);
});

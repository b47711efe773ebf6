import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { unstoppable } from '../../base/waiting.ts';
import { invoke } from '../gate.ts';
import { Workspace } from '../workspace.ts';

const idle = { recognition: { type: 'always' }, action: { type: 'none' } };
const sees = (expected) => ({ ...idle, recognition: { type: 'ocr', expected } });

function task(params, nodes = {}) {
  const Begin = { ...sees(`\${${Object.keys(params)[0]}}`), on_timeout: 'Again' };
  const Again = { ...idle, finding: 'Lost' };
  return {
    entry: 'Lobby',
    params,
    nodes: { Lobby: { ...idle, next: ['Begin'] }, Begin, Again, ...nodes },
  };
}

const SUITE = {
  cases: ['shop', 'mail'],
  resume_after: 'Lobby',
  case_entry: 'Begin',
  landing: null,
};

async function open(fields = {}, shop = task({ item: 'Potion' })) {
  const project = scratchFolder({
    'task_definitions/shop.json': shop,
    'task_definitions/mail.json': task({ sender: 'Owl' }, { Extra: idle }),
    'task_definitions/quick.recipe': 'param word = "Go"\ntap "${word}"',
    'task_definitions/suites/nightly.json': { ...SUITE, ...fields },
  });
  // No test here may reach a device: this adb server does not exist.
  const settings = { adb: { host: '127.0.0.1', port: 1, program: join(project, 'no-adb') } };
  const workspace = await Workspace.open({ project, settings });
  onTestFinished(() => workspace.close());
  const call = (name, input) =>
    invoke(name, input, { workspace, signal: unstoppable(), report() {} });
  const load = (given) => workspace.suites.load(workspace.suites.find('nightly'), given);
  return { call, load, project };
}

describe('checking', () => {
  it.each([
    [{ cases: ['shop', 'mial'] }, 'error 4', 'Did you mean "mail"?'],
    [{ cases: [] }, 'error 2', '"cases" must not be empty'],
    [{ cases: [7] }, 'error 3', "must be a task's name"],
    [{ cases: ['../shop'] }, 'error 3', 'is a path'],
    [{ cases: ['shop'], resume_after: 'Loby' }, 'error 5', 'Did you mean "Lobby"?'],
    [{ case_entry: 'Extra' }, 'error 7', 'The task "shop" has no node "Extra"'],
    [{ case_entry: undefined }, 'error 1', '"case_entry" is missing'],
    [{ landing: undefined }, 'error 1', 'or null to check nothing'],
    [{ landing: { type: 'templat' } }, 'error 9', 'Did you mean "template"?'],
    [{ landing: { type: 'ocr', expected: 'x', timeout: 1 } }, 'warning 11', '"timeout_ms"?'],
    [{ landing: { type: 'template', template: 'gone' } }, 'warning 10', 'gone'],
    [{ on_case_failure: 'abrot' }, 'error 9', 'Did you mean "abort"?'],
    [{ max_retries: -1 }, 'error 9', 'at least 0'],
    [{ full_boot_cases: ['shpo'] }, 'error 10', 'Did you mean "shop"?'],
    [{ params: { itme: 1 } }, 'error 10', 'No case has a parameter "itme". Did you mean "item"?'],
    [{ cases: [{ task: 'shop', params: { sender: 1 } }] }, 'error 6', 'has no parameter "sender"'],
    [{ schema_version: 2 }, 'error 9', 'Upgrade Playproof'],
  ])('%j is told with its line', async (fields, where, words) => {
    const { problems, suite } = await (await open(fields)).load();
    const found = problems.find(({ message }) => message.includes(words));
    expect(found, JSON.stringify(problems)).toBeDefined();
    expect(`${basename(found.file)} ${found.severity} ${found.line}`).toBe(`nightly.json ${where}`);
    expect(suite === undefined).toBe(found.severity === 'error');
  });

  it.each([
    [{ Begin: { ...idle, on_timeout: 'Again' } }, 'error', 'is "always"'],
    [{ Begin: sees('x') }, 'error', 'has no "on_timeout"'],
    [{ Again: idle }, 'warning', 'has no "finding"'],
    [{ Lobby: idle }, 'warning', 'nothing leads from "Lobby" to "Begin"'],
  ])('a case with the nodes %j is told of', async (nodes, severity, words) => {
    const { problems } = await (await open({}, task({ item: 'Potion' }, nodes))).load();
    expect(problems).toMatchObject([
      { severity, line: 3, message: expect.stringContaining(words) },
    ]);
  });

  it.each([{}, { comment: 'later' }])(
    'the landing %j is none, and null is absent',
    async (landing) => {
      const { suite, problems } = await (
        await open({ landing, max_retries: null, _why: 1 })
      ).load();
      expect(problems).toEqual([]);
      expect(suite).toMatchObject({ name: 'nightly', landing: null, max_retries: 1 });
    },
  );

  it('a recipe needs neither node, and takes parameters', async () => {
    const fields = {
      cases: ['quick'],
      params: { word: 'Stop' },
      resume_after: null,
      case_entry: null,
    };
    const { suite, problems } = await (await open(fields)).load();
    expect(problems).toEqual([]);
    expect(suite.cases).toMatchObject([{ name: 'quick', isRecipe: true }]);
    expect(JSON.stringify([...suite.cases[0].task.nodes.values()])).toContain('"Stop"');
  });

  it('task.check takes suites too, and gives the errors of a broken case once', async () => {
    const { call } = await open({}, task({ item: 'Potion' }, { Again: { ...idle, next: ['No'] } }));
    const { problems, suites } = await call('task.check', {});
    const errors = problems.filter(({ severity }) => severity === 'error');
    expect([suites, errors.map(({ file }) => basename(file))]).toEqual([
      ['nightly'],
      ['shop.json', 'nightly.json'],
    ]);
    expect(await call('task.check', { tasks: ['nightly', 'mail'] })).toMatchObject({
      checked: ['mail'],
      suites: ['nightly'],
    });
  });
});

describe('parameters', () => {
  it("go to the cases that declare them: the caller's, else the case's, else the suite's", async () => {
    const cases = ['shop', { task: 'shop', params: { item: 'Rope' } }, 'mail'];
    const { load } = await open({ cases, params: { item: 'Lamp' } }, task({ item: '' }));
    const sought = async (given) =>
      (await load(given)).suite.cases.map(
        (each) => each.task.nodes.get('Begin').recognition.expected,
      );
    expect(await sought()).toEqual(['Lamp', 'Rope', 'Owl']);
    expect(await sought({ item: 'Map' })).toEqual(['Map', 'Map', 'Owl']);
  });

  it('are told apart by whether they fill the start-up', async () => {
    const nodes = {
      Login: { ...sees('${account} on ${server}'), next: ['Lobby', 'Begin'] },
      Lobby: { ...idle, timeout_ms: '${wait}', next: ['Begin', 'Gift'] },
      Gift: sees('${gift}'),
    };
    const params = { item: 'Potion', gift: 'Gem', account: 'Ann', server: 1, wait: 5 };
    const shop = { ...task(params, nodes), entry: 'Login' };
    const { suite } = await (await open({ params: { account: 'Bob' } }, shop)).load();
    expect(suite.cases.map((each) => Object.fromEntries(each.startUpParams))).toEqual([
      { account: 'Bob', server: '1', wait: '5' },
      {},
    ]);
  });

  it.each(['suite.run', 'suite.start'])('%s refuses one that no case declares', async (name) => {
    await expect(
      (await open()).call(name, { suite: 'nightly', params: { itme: 'x' } }),
    ).rejects.toMatchObject({
      code: 'bad-argument',
      message: 'No case has a parameter "itme". Did you mean "item"?',
    });
  });
});

describe('editing', () => {
  it('saves with comments and a name, but not with errors or over a newer file', async () => {
    const { call } = await open();
    const { file, text, version } = await call('suite.read', { name: 'nightly' });
    const save = (changed) =>
      call('suite.save', { name: 'nightly', text: changed, base_version: version });

    await expect(save(text.replace('mail', 'mial'))).rejects.toThrow('Did you mean "mail"?');
    const first = await save(`// Every night\n${text}`);
    expect(first.text).toMatch(/^\/\/ Every night\n[^]*"name": "nightly"/);
    expect(await save(text)).toEqual({ ...first, saved: false });
    expect(readFileSync(file, 'utf8')).toBe(first.text);
  });

  it("keeps a draft apart from a task's, through the trash, until a save", async () => {
    const { call } = await open();
    const name = 'shop';
    const draft = { text: '{ half', base_text: '{}' };
    await call('suite.create', { name });
    await call('draft.save', { kind: 'suite', name, draft });
    await expect(call('draft.save', { kind: 'suite', name: '../x', draft })).rejects.toThrow(
      'cannot name a suite',
    );
    expect((await call('task.read', { name })).draft).toBeNull();
    await call('suite.restore', await call('suite.delete', { name }));
    expect((await call('suite.read', { name })).draft).toEqual(draft);
    await call('suite.save', { name, text: JSON.stringify(SUITE) });
    expect((await call('suite.read', { name })).draft).toBeNull();
  });

  it('offers the nodes that all cases share, before either is chosen', async () => {
    const text = JSON.stringify({ cases: ['mail', 'shop'] });
    expect(await (await open()).call('suite.inspect', { name: 'new', text })).toMatchObject({
      shared_nodes: ['Lobby', 'Begin', 'Again'],
      tasks: [{ name: 'mail', params: { sender: 'Owl' } }, { name: 'shop' }],
    });
  });

  it('makes, deletes and restores suites, within their folder', async () => {
    const { call } = await open();
    await expect(call('suite.create', { name: '../out' })).rejects.toThrow('cannot name a suite');
    await expect(call('suite.create', { name: 'Nightly' })).rejects.toThrow('already a suite');
    const { id } = await call('suite.delete', { name: 'nightly' });
    await call('suite.create', { name: 'nightly' });
    await call('suite.restore', { id });
    expect(await call('suite.list', {})).toEqual({ suites: ['nightly', 'nightly-2'] });
  });
});

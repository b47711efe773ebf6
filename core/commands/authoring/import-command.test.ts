import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { scratchProject, stripedPng } from '../../../testing/authoring.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { JsonDocument } from '../../model/json-document.ts';
import { assembleTask } from '../../model/task/assemble.ts';
import { convertPipeline } from '../../project/maa/convert.ts';

async function importBundle(pipeline, files = {}, input = {}) {
  const project = await scratchProject({ 'task_definitions/.keep': '' });
  const bundle = scratchFolder({ 'pipeline/a.json': pipeline, ...files });
  const result = await project.call('task.import', { files: [bundle], name: 'm', ...input });
  const noted = result.notes.map(({ node, field }) => `${node}.${field}`);
  return {
    ...project,
    ...result,
    bundle,
    noted,
    task: JSON.parse(project.text('task_definitions/m.json')),
  };
}

it('reads both forms, over the defaults of their type', async () => {
  const { task, noted } = await importBundle(
    {
      A: {
        recognition: 'OCR',
        text: ['Go', 'OK$'],
        roi: [-100, -50, 0, 0],
        action: 'Click',
        next: 'B',
      },
      B: { action: { type: 'Swipe', param: { begin: [10, 10, 20, 20], end: [90, 9] } } },
    },
    { 'default_pipeline.json': { Default: { post_delay: 5 }, Swipe: { duration: 70 } } },
  );
  expect(noted).toEqual([]);
  expect(task.nodes.A).toEqual({
    recognition: {
      type: 'ocr',
      expected: 'Go|OK$',
      match: 'regex',
      roi: [1180, 670, 1280, 720],
      order_by: 'horizontal',
    },
    action: { type: 'click', target: 'recognized' },
    post_delay_ms: 5,
    next: ['B'],
  });
  expect(task.nodes.B.action.params).toEqual({ x1: 20, y1: 20, x2: 90, y2: 9, duration_ms: 70 });
});

it("moves a parent's timing to its candidates, and makes calls of every way to jump back", async () => {
  const { task } = await importBundle({
    A: {
      next: ['B', '[JumpBack]C', { name: 'D', jump_back: true }, 'E'],
      interrupt: 'F',
      timeout: 900,
      on_error: 'G',
    },
    B: {},
    C: {},
    D: {},
    E: { is_sub: true },
    F: {},
    G: {},
  });
  expect(task.nodes.A).toMatchObject({
    next: ['B', 'C', 'D', 'E', 'F'],
    calls: ['C', 'D', 'E', 'F'],
  });
  expect(task.nodes.B).toMatchObject({ timeout_ms: 900, on_timeout: 'G' });
});

it('lists what it cannot carry over, and lets no run pass it by', async () => {
  const { task, noted } = await importBundle({
    A: { next: ['B', 'C', 'Off', '[Anchor]X', 'Bb'], max_hit: 2 },
    B: { recognition: 'Custom' },
    C: { action: 'Command', exec: 'calc' },
    Off: { enabled: false },
  });
  expect(noted.sort()).toEqual([
    'A.max_hit',
    'A.next',
    'A.next',
    'A.next',
    'B.recognition',
    'C.action',
    'C.exec',
  ]);
  expect(task.nodes.B.recognition).toEqual({ type: 'scene', expected: 'not_imported' });
  expect(task.nodes.C.action.type).toBe('agent');
});

it('lists the defaults that a node loses, and that its choices are no longer pooled', async () => {
  const { noted } = await importBundle(
    {
      A: { recognition: 'OCR' },
      B: { recognition: 'TemplateMatch', template: ['a.png', 'b.png'], max_hit: 1 },
      C: { recognition: 'And', all_of: [{ recognition: 'OCR' }] },
    },
    {
      'default_pipeline.json': {
        Default: { max_hit: 3, pre_wait_freezes: 0, duration: 9, green_mask: true },
        OCR: { param: { replace: ['0', 'O'] } },
      },
    },
  );
  expect(noted.sort().join(' ')).toBe(
    'A.max_hit A.replace B.max_hit B.order_by C.max_hit C.replace',
  );
});

it('hands off a touch whose place is not known, and goes nowhere after StopTask', async () => {
  const roi = [0, 0, 100, 100];
  const unknown = [
    { action: 'LongPress', roi, target: 'Stop' },
    { action: 'Swipe', roi, begin: 'Stop', end: [5, 5] },
    { action: 'Swipe', roi, begin: [5, 5], end: 'Stop' },
    {
      action: 'Swipe',
      roi,
      begin: [5, 5],
      end: [
        [9, 9],
        [70, 9],
      ],
    },
    { action: 'Click', roi: 'Stop' },
    { action: 'Click', roi, target_offset: [300, 0, 0, 0] },
    { action: 'Click', recognition: 'OCR', target: [1, 2, 3] },
  ];
  const { task } = await importBundle({
    ...Object.fromEntries(unknown.entries()),
    Known: { action: 'Click', roi, target: true, target_offset: [0, 0, 0, 0] },
    Stop: { action: 'StopTask', next: 'Known', interrupt: 'Known' },
  });
  expect(unknown.map((_, at) => task.nodes[at].action.type)).toEqual(unknown.map(() => 'agent'));
  expect(task.nodes.Known.action).toEqual({ type: 'click', params: { x: 50, y: 50 } });
  expect(task.nodes.Stop.next).toBeUndefined();
});

it("turns a green mask into alpha, and takes no image from outside the bundle's", async () => {
  const green = { create: { width: 4, height: 4, channels: 3, background: '#00ff00' } };
  const image = await sharp(await stripedPng())
    .composite([{ input: green, left: 0, top: 0 }])
    .png()
    .toBuffer();
  const { root, templates, problems } = await importBundle(
    { A: { recognition: 'TemplateMatch', template: ['ui', '../secret.png'], green_mask: true } },
    { 'image/ui/go.png': image, 'secret.png': image },
  );
  const alpha = await sharp(join(root, 'assets/templates/m/ui/go-masked.png'))
    .extractChannel(3)
    .raw()
    .toBuffer();
  expect([templates, alpha[0], alpha[4]]).toEqual([1, 0, 255]);
  expect(problems.map(({ message }) => message)).toContainEqual(expect.stringContaining('secret'));
});

it('refuses a name in two files, an unknown entry and a task that exists', async () => {
  await expect(
    importBundle({ A: {} }, { 'pipeline/b.jsonc': '{\n// twin\n"A": {}}' }),
  ).rejects.toThrow(/b\.jsonc:3.*"A" is also in/);
  await expect(importBundle({ Start: {} }, {}, { entry: 'Strat' })).rejects.toThrow(
    'Did you mean "Start"?',
  );
  const { call, bundle } = await importBundle({ A: {} });
  await expect(call('task.import', { files: [bundle], name: 'M' })).rejects.toThrow(
    'already a task "m"',
  );
  await expect(call('task.import', { files: [bundle], name: 'm' })).rejects.toThrow(
    /--name.*--overwrite/,
  );
});

it('replaces no template, and puts a task that it replaces in the trash', async () => {
  const { call, bundle, text } = await importBundle(
    { A: { recognition: 'TemplateMatch', template: 'go.png' } },
    { 'image/go.png': await stripedPng() },
  );
  const importAgain = async (overwrite) => {
    await call('task.import', { files: [bundle], name: 'm', overwrite });
    return JSON.parse(text('task_definitions/m.json')).nodes.A.recognition.template;
  };
  await call('task.rename', { name: 'm', to: 'mine' });
  await call('template.save', { name: 'm/go', png: await stripedPng(11), overwrite: true });
  const cropped = text('assets/templates/m/go.png');
  expect(await importAgain(false)).toBe('m/go-2');

  const kept = { layout: [['A', 1, 2]], draft: { text: '{ half', base_text: '' } };
  await call('layout.save', { name: 'm', positions: kept.layout });
  await call('draft.save', { name: 'm', draft: kept.draft });
  expect(await importAgain(true)).toBe('m/go-2');
  expect(text('assets/templates/m/go.png')).toBe(cropped);
  expect(await call('task.read', { name: 'm' })).toMatchObject({ layout: [], draft: null });
  const [{ id }] = (await call('task.deleted', {})).deleted;
  expect(await call('task.read', await call('task.restore', { id }))).toMatchObject(kept);
});

it('makes a task that loads of any pipeline', () => {
  const link = fc.constantFrom('A', 'B', '[JumpBack]A', '[JumpBack]B', 'Nowhere');
  const any = (...likely) =>
    fc.oneof({ arbitrary: fc.constantFrom(...likely), weight: 4 }, fc.jsonValue({ maxDepth: 1 }));
  const fields = {
    recognition: any(
      'OCR',
      'TemplateMatch',
      'ColorMatch',
      'FeatureMatch',
      'NeuralNetworkDetect',
      'And',
      'Or',
    ),
    action: any('Click', 'Swipe', 'LongPress', 'ClickKey', 'InputText', 'StartApp', 'StopTask'),
    all_of: any(['A'], ['B', { recognition: 'OCR' }]),
    template: any('a.png', ['a.png', 'b.png']),
    expected: any('Go', '(', [0]),
    roi: any([1, 2, 30, 40], [-5, -5, 0, 0], 'A'),
    target: any(true, [5, 5], 'A'),
    lower: any([0, 0, 0], [300, 0, 0]),
    upper: any([9, 9, 9]),
    inverse: any(true),
    timeout: any(-1, 500, 1e15),
    post_delay: any(0, 1e15),
    repeat: any(2, 1e9),
    next: fc.array(link),
    on_error: fc.array(link),
  };
  const node = fc.record(fields, { requiredKeys: [] });
  const property = fc.property(node, node, (A, B) => {
    const around = {
      defaults: {},
      screen: { width: 1280, height: 720 },
      templatesFor: (path) => [`m/${path}`],
    };
    const { task } = convertPipeline({
      ...around,
      nodes: new Map(Object.entries({ A, B })),
      entry: 'A',
    });
    const document = JsonDocument.parse('m.json', JSON.stringify(task));
    const { problems } = assembleTask({ name: 'm', document, fragments: [], params: {} });
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it('says what a stand-in is for, and takes an offset of nothing for no loss', async () => {
  const { noted, problems } = await importBundle({
    A: { recognition: 'OCR', action: 'Click', target_offset: [0, 0, 0, 0], next: 'B' },
    B: { recognition: 'Custom' },
  });
  expect(noted).toEqual(['B.recognition']);
  expect(problems).toMatchObject([
    { node: 'B', message: expect.stringContaining('could not be imported') },
  ]);
});

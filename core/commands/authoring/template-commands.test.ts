import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { scratchProject, stripedPng, taskText } from '../../../testing/authoring.ts';

const png = await stripedPng();
const GEAR = 'assets/templates/gear.png';

const shop = (name: string, spelt = name) =>
  [
    '{',
    '\t"entry": "1", // the gear',
    '\t"includes": ["common/boot.json"],',
    `\t"params": {"icon": "${name}"},`,
    `\t"watchdogs": [ {"type": "template", "template": "${spelt}"} ],`,
    '\t"nodes": {',
    '\t\t"2": {"recognition": {"type": "template", "template": "${icon}"}, "note": "gear"},',
    '\t\t"1": {"recognition": {"type": "or", "any_of": [',
    `\t\t\t{"type": "template", "template": /* here */ "${name}"},`,
    '\t\t\t{"type": "template", "template": "gearbox"},',
    '\t\t]}},',
    '\t}',
    '}',
  ].join('\r\n');
const boot = (template: string) =>
  `{"nodes": {"Boot": {"recognition": {"type": "template", "template": "${template}"}}}}`;

const USED = {
  [GEAR]: png,
  'assets/templates/gearbox.png': png,
  'task_definitions/shop.json': shop('gear', 'assets/templates/gear.png'),
  'task_definitions/common/boot.json': boot('gear.png'),
};
const USERS = ['Boot', null, '2', '1'].map((node) => ({ task: 'shop', node }));

describe('template.list', () => {
  it('finds every user, however it spells the name', async () => {
    const { call } = await scratchProject(USED);
    const [gear] = (await call('template.list', {})).templates;
    expect(gear).toMatchObject({ name: 'gear', width: 24, height: 16, flaw: null, used_by: USERS });
  });

  it('lists unusable images with their flaws', async () => {
    const { call } = await scratchProject({
      'assets/templates/empty.png': '',
      'assets/templates/ui/flat.png': await stripedPng(0),
      'assets/templates/notes.txt': 'no image',
    });
    expect((await call('template.list', {})).templates).toMatchObject([
      { name: 'empty', width: 0, flaw: expect.stringContaining('0 bytes') },
      { name: 'ui/flat', width: 24, flaw: expect.stringContaining('flat colour') },
    ]);
    await expect(call('template.read', { name: 'empty' })).rejects.toThrow(/0 bytes/);
    await expect(call('template.read', { name: 'gone' })).rejects.toThrow(/no template "gone"/);
  });

  it('tells a JPEG from the PNG of the same name, and reads it as a PNG', async () => {
    const jpeg = await sharp(png).jpeg().toBuffer();
    const { call } = await scratchProject({ [GEAR]: png, 'assets/templates/gear.jpg': jpeg });
    const { templates } = await call('template.list', {});
    expect(templates.map(({ name }) => name)).toEqual(['gear.jpg', 'gear']);
    const read = await call('template.read', { name: 'gear.jpg' });
    expect(await sharp(read.png).metadata()).toMatchObject({ format: 'png', width: 24 });
  });
});

describe('template.save', () => {
  it('gives saves at once a free name each', async () => {
    const { call } = await scratchProject({ [GEAR]: png });
    const saves = ['Gear', 'gear'].map((name) => call('template.save', { name, png }));
    expect(await Promise.all(saves)).toEqual([{ name: 'Gear-2' }, { name: 'gear-3' }]);
  });

  it('overwrites on request, but never with a flat image or with no image', async () => {
    const { call } = await scratchProject({ [GEAR]: png });
    const save = (image: Uint8Array<ArrayBuffer>) =>
      call('template.save', { name: 'gear', png: image, overwrite: true });
    const before = await call('template.read', { name: 'gear' });
    await expect(save(await stripedPng(0))).rejects.toThrow(/flat colour/);
    await expect(save(new Uint8Array([1, 2, 3]))).rejects.toThrow(/not a PNG/);
    expect(await call('template.read', { name: 'gear' })).toEqual(before);

    expect(await save(await stripedPng(11))).toEqual({ name: 'gear' });
    expect((await call('template.read', { name: 'gear' })).version).not.toBe(before.version);
  });
});

describe('template.rename', () => {
  it.each(['ui/齿轮', 'Gear'])('to %s changes the name, and no other byte', async (to) => {
    const { call, text } = await scratchProject(USED);
    await call('template.rename', { name: 'gear', to });
    expect(text('task_definitions/shop.json')).toBe(shop(to));
    expect(text('task_definitions/common/boot.json')).toBe(boot(to));
    const { templates } = await call('template.list', {});
    expect(templates).toHaveLength(2);
    expect(templates.find(({ name }) => name === to)?.used_by).toEqual(USERS);
  });

  it('follows into unsaved drafts', async () => {
    const { call } = await scratchProject({ [GEAR]: png, 'task_definitions/a.json': taskText() });
    await call('draft.save', { name: 'a', draft: { text: boot('gear'), base_text: taskText() } });
    await call('template.rename', { name: 'gear', to: 'cog' });
    expect((await call('task.read', { name: 'a' })).draft?.text).toBe(boot('cog'));
  });

  it('changes nothing where the name is taken, or a user does not parse', async () => {
    const broken = taskText({ type: 'template', template: 'gear' }).slice(0, -3);
    const { call, text, root } = await scratchProject({
      ...USED,
      'task_definitions/z.json': broken,
    });
    const rename = (to: string) => call('template.rename', { name: 'gear', to });
    await expect(rename('GearBox')).rejects.toThrow(/already a template "gearbox"/);
    await expect(rename('cog')).rejects.toThrow(/z\.json:\d+/);
    expect(readdirSync(join(root, 'assets/templates'))).toEqual(['gear.png', 'gearbox.png']);
    expect(text('task_definitions/common/boot.json')).toBe(boot('gear.png'));
  });
});

it('says who used a deleted template, and restores it', async () => {
  const { call } = await scratchProject(USED);
  const { id, used_by } = await call('template.delete', { name: 'gear' });
  expect(used_by).toEqual(USERS);
  await expect(call('template.read', { name: 'gear' })).rejects.toThrow(/no template/);
  expect(await call('template.deleted', {})).toMatchObject({ deleted: [{ id, name: 'gear.png' }] });
  expect(await call('template.restore', { id })).toEqual({ name: 'gear' });
  expect((await call('template.read', { name: 'gear' })).png).toEqual(new Uint8Array(png));
});

it.each(['../outside', '..\\outside.png', 'assets/outside.png'])(
  'leaves the image at %s alone',
  async (name) => {
    const { call } = await scratchProject({ [GEAR]: png, 'assets/outside.png': png });
    const outcomes = await Promise.allSettled([
      call('template.read', { name }),
      call('template.save', { name, png, overwrite: true }),
      call('template.rename', { name, to: 'inside' }),
      call('template.delete', { name }),
    ]);
    for (const outcome of outcomes) {
      expect(outcome).toMatchObject({ reason: { code: 'bad-argument' } });
    }
  },
);

it.each(['../up', '/root', 'ui/aux', 'a:b', 'ui//a'])('refuses the name %s', async (name) => {
  const { call } = await scratchProject({ [GEAR]: png });
  await expect(call('template.save', { name, png })).rejects.toThrow(/cannot name/);
  await expect(call('template.rename', { name: 'gear', to: name })).rejects.toThrow(/cannot name/);
});

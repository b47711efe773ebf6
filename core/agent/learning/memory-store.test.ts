import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { MEMORY_LIMITS } from '../../model/memory.ts';
import { AppMemory, writeNote } from './app-memory.ts';
import { MemoryStore } from './memory-store.ts';

const APP = 'com.example';
const FILE = `${APP}.json`;

const control = (key) => ({ semantic_key: key, label: key });
const screen = (id) => ({
  screen_id: id,
  landmarks: [id],
  dialog: false,
  source: 'hierarchy',
  controls: [control('go')],
});
const noting = (id, text) => (memory) =>
  writeNote(memory.entryFor(screen(id), control('go')), text, false);

it('loses no note when two stores write at once', async () => {
  const folder = scratchFolder();
  const stores = [new MemoryStore(folder), new MemoryStore(folder)];
  const ids = Array.from({ length: 10 }, (_, at) => `s${at}`);
  await Promise.all(ids.map((id, at) => stores[at % 2].change(APP, noting(id, id))));

  const memory = await new MemoryStore(folder).read(APP);
  expect(ids.map((id) => memory.recall(screen(id)).controls[0].memory.note)).toEqual(ids);
});

it('opens a file as a person saved it, and keeps their comments and keys', async () => {
  const text = `\uFEFF// Ours\r\n{"schema_version": 1, "package": "${APP}", "owner": "QA", "screens": [],}\r\n`;
  const folder = scratchFolder({ [FILE]: Buffer.from(text, 'utf16le') });
  await new MemoryStore(folder).change(APP, noting('a', '商店'));
  expect(readFileSync(join(folder, FILE), 'utf8')).toMatch(/\/\/ Ours[^]*"owner": "QA"[^]*商店/);
});

it('keeps what a person saves while a change is on its way', async () => {
  const folder = scratchFolder();
  const saves = [JSON.stringify({ schema_version: 1, package: APP, owner: 'QA', screens: [] })];
  await new MemoryStore(folder).change(APP, (memory) => {
    noting('a', 'Opens the shop')(memory);
    if (saves.length > 0) writeFileSync(join(folder, FILE), saves.pop());
  });
  const text = readFileSync(join(folder, FILE), 'utf8');
  expect(text).toContain('"owner": "QA"');
  expect(text).toContain('Opens the shop');
  expect(readdirSync(folder)).toEqual([FILE]);
});

it.each([
  ['broken', '{"screens": [', /com\.example\.json:1/],
  ['newer', `{"schema_version": 2, "package": "${APP}", "screens": []}`, /schema_version/],
])('leaves a %s file alone', async (_, text, message) => {
  const folder = scratchFolder({ [FILE]: text });
  await expect(new MemoryStore(folder).change(APP, noting('a', 'b'))).rejects.toThrow(message);
  expect(readFileSync(join(folder, FILE), 'utf8')).toBe(text);
});

it('stays within its limits by dropping what was only observed, never a note', () => {
  const memory = new AppMemory({ package: APP, screens: [] }, '2026-01-01');
  noting('first', 'Opens the shop')(memory);
  for (let at = 0; at < MEMORY_LIMITS.screens + 50; at++) {
    memory.observe({ screen: screen(`s${at}`), control: control('go'), effect: 'navigation' });
    memory.observe({ screen: screen('first'), control: control(`c${at}`), effect: 'scrolled' });
  }
  expect(memory.file.screens).toHaveLength(MEMORY_LIMITS.screens);
  expect(memory.find(screen('first')).controls).toHaveLength(MEMORY_LIMITS.controls);
  expect(memory.recall(screen('first')).controls[0].memory.note).toBe('Opens the shop');
  expect(() => noting('first', 'x'.repeat(MEMORY_LIMITS.noteLength))(memory)).toThrow('shorter');
});

it("shows a demonstration's notes on the same screen's hierarchy, and on no other", () => {
  const drawn = (label, bbox, label_source = 'ocr') => ({
    ...control(label),
    bbox,
    label_source,
    actions: ['tap'],
  });
  const described = (id, size, controls) => ({ ...screen(id), size, controls });
  const words = (source, scale) =>
    ['Inbox', 'Archive'].map((label, at) =>
      drawn(
        label,
        [0, at * 50, 90, at * 50 + 40].map((side) => side * scale),
        source,
      ),
    );
  const picture = described('picture', [100, 200], words('ocr', 1));
  const memory = new AppMemory({ package: APP, screens: [] }, '2026-01-01');
  memory.entryForTap({ screen: picture, control: picture.controls[1] }, [5, 60]).note = 'Old mail';
  memory.entryForTap({ screen: picture }, [80, 180]).note = 'Writes a mail';

  expect(memory.recall(picture).memory.note).toBe('At 80, 180: Writes a mail');
  const compose = drawn('Compose', [140, 340, 180, 380], 'description');
  const notesOn = (controls) =>
    memory
      .recall(described('dump', [200, 400], controls))
      .controls.map((each) => each.memory?.note);
  expect(notesOn([...words('text', 2), compose])).toEqual([undefined, 'Old mail', 'Writes a mail']);
  expect(notesOn([words('text', 2)[1], compose])).toEqual([undefined, undefined]);
});

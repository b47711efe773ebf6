import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { Audit, keepFromAudit } from './audit.ts';
import { AuditFile } from './audit-file.ts';

it('begins a new file when one is full and each day, and deletes only its own old ones', () => {
  const folder = scratchFolder({ 'notes.txt': '' });
  const file = new AuditFile(folder, { fileBytes: 10, files: 3, days: 5 });
  for (let line = 0; line < 4; line++) file.append('0123456789', new Date(2026, 0, 1));
  file.append('a', new Date(2026, 0, 2));
  expect(readdirSync(folder)).toEqual([
    'audit-20260101-0003.jsonl',
    'audit-20260101-0004.jsonl',
    'audit-20260102-0001.jsonl',
    'notes.txt',
  ]);
  file.append('b', new Date(2026, 0, 9));
  file.close();
  expect(readdirSync(folder)).toEqual(['audit-20260109-0001.jsonl', 'notes.txt']);
});

it('goes on writing where an old file cannot be deleted', () => {
  const folder = scratchFolder({ 'audit-20200101-0001.jsonl/in the way': '' });
  const file = new AuditFile(folder);
  file.append('a', new Date(2026, 0, 1));
  file.close();
  expect(readFileSync(join(folder, 'audit-20260101-0001.jsonl'), 'utf8')).toBe('a\n');
});

it("gives overlapping calls each their own device commands, and stars a call's secrets", async () => {
  const audit = new Audit(scratchFolder());
  const typing = (text, isSecret) =>
    audit.record({ caller: 'stdio', command: 'input_text', arguments: { text } }, async () => {
      if (isSecret) keepFromAudit([text]);
      await Promise.resolve();
      audit.noteSent({ via: 'service', request: `exec:'input' 'text' '${text}'` });
    });
  await Promise.all([typing('hunter2', true), typing('Mira', false)]);
  audit.close();

  const [secret, plain] = readFileSync(
    join(audit.folder, readdirSync(audit.folder)[0]),
    'utf8',
  ).split('\n');
  expect(secret).not.toMatch(/hunter2|Mira/);
  expect(JSON.parse(plain).sent).toMatchObject([{ request: "exec:'input' 'text' 'Mira'" }]);
});

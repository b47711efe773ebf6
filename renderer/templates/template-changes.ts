import type { TextEdit } from '../../core/model/edit/json-edit.ts';
import { renameMentions } from '../../core/model/task/template-mentions.ts';
import { call } from '../backend/client.ts';
import { offerUndo } from '../library/trash.tsx';
import { askMirror } from '../state/mirror-request.ts';
import { rewriteFiles } from '../state/task-files.ts';
import { rewriteSuite } from '../suites/suite-files.ts';
import { messages } from '../ui/messages.ts';

const text = messages({
  deleted: [(name: string) => `Deleted “${name}”.`, (name: string) => `已删除“${name}”。`],
  changed: [(name: string) => `Changed “${name}”.`, (name: string) => `已更改“${name}”。`],
  prompt: [
    (name: string) => `Drag a box around the new picture for “${name}”.`,
    (name: string) => `请框选“${name}”的新图像。`,
  ],
});

/** Whether a task that writes `written` means the template that is listed as `name`. */
export function meansTemplate(written: string, name: string): boolean {
  return written === name || written === `${name}.png`;
}

export function renameTemplate(name: string, to: string): Promise<void> {
  return rewriteFiles(async () => {
    const renamed = await call('template.rename', { name, to });
    const change: TextEdit = (file) =>
      renameMentions(file, (written) => meansTemplate(written, name), renamed.name);
    rewriteSuite(change);
    return change;
  });
}

export async function replaceTemplate(name: string, png: Uint8Array): Promise<void> {
  const save = (image: Uint8Array): Promise<unknown> =>
    call('template.save', { name, png: new Uint8Array(image), overwrite: true });
  // An image that cannot be read is still worth replacing, but not worth getting back.
  const old = await call('template.read', { name }).catch(() => undefined);
  await save(png);
  if (old) offerUndo(text.changed(name), () => save(old.png));
}

export async function recaptureTemplate(name: string): Promise<void> {
  const answer = await askMirror('box', text.prompt(name));
  if (answer) await replaceTemplate(name, await answer.png());
}

export async function deleteTemplate(name: string): Promise<void> {
  const { id } = await call('template.delete', { name });
  offerUndo(text.deleted(name), () => restoreTemplate(id));
}

export async function restoreTemplate(id: string): Promise<void> {
  await call('template.restore', { id });
}

import type { InputOf } from '../../../core/commands/table.ts';
import { templateNameOf } from '../../../core/model/edit/anchor-names.ts';
import type { JsonObject } from '../../../core/model/json-value.ts';
import { type AnchorOption, type Proposal, textRecognition } from '../../../core/model/proposal.ts';
import { call } from '../../backend/client.ts';
import { useDevice } from '../../state/device.ts';
import { isRecipe, useEditor } from '../../state/editor.ts';
import { messages } from '../../ui/messages.ts';
import type { Shot } from '../picture/shot.ts';
import { screenOf } from '../task-space.ts';

export type Target = InputOf<'anchor.propose'>['target'];

const text = messages({
  noTask: ['Open a task first, to add to it.', '请先打开一个任务，再向其中添加。'],
  badJson: ["Mend the task's JSON first.", '请先修正任务的 JSON。'],
  recipe: [
    'Not added: a recipe is changed in its text, on the Recipe tab.',
    '未添加：配方需在“配方”标签页的文本中修改。',
  ],
  otherTask: ['Not added: another task has been opened.', '未添加：已打开另一个任务。'],
});

export function propose(
  shot: Shot,
  target: Target,
  { earlier, previous }: { earlier?: Shot; previous?: Shot } = {},
): Promise<Proposal> {
  const ask = async (picture_id: string): Promise<Proposal> =>
    call('anchor.propose', {
      picture_id,
      target,
      screen: screenOf(),
      device_id: useDevice.getState().id ?? undefined,
      earlier_id: await earlier?.hold(),
      previous_id: await previous?.hold(),
    });
  return shot.ask(ask, earlier, previous);
}

/** The recognition as a task file has it. A template is saved first, under a free name. */
export async function saveAnchor(option: AnchorOption, label: string): Promise<JsonObject> {
  if (option.kind !== 'template') return textRecognition(option);
  const { name } = await call('template.save', { name: templateNameOf(label), png: option.png });
  return { type: 'template', template: name, roi: option.roi };
}

/** Throws unless `task` is open, and can be added to. */
export function assertEditable(task: string | null): void {
  const editor = useEditor.getState();
  if (editor.name === null) throw new Error(text.noTask);
  if (editor.name !== task) throw new Error(text.otherTask);
  if (isRecipe(editor)) throw new Error(text.recipe);
  if (!editor.view.written) throw new Error(text.badJson);
}

import { shorten } from '../../core/model/edit/anchor-names.ts';
import { isObject, type JsonObject } from '../../core/model/json-value.ts';
import { useEditor } from '../state/editor.ts';
import { messages } from '../ui/messages.ts';

const text = messages({
  type: [(typed: string) => `Type ${typed}`, (typed: string) => `输入${typed}`],
});

export function nameOfTyping(typed: string): string {
  return shorten(text.type(typed.replace(/[\s$]+/g, ' ')));
}

/** It follows the tap on its field, which is what was recognised. */
export function typingStep(typed: string): JsonObject {
  const action = { type: 'input_text', params: { text: literally(typed) } };
  return { recognition: { type: 'always' }, action };
}

/** In a task that declares `params`, `${name}` would be filled in. */
export function literally(typed: string): string {
  const hasParams = isObject(useEditor.getState().view.written?.params);
  return hasParams ? typed.replace(/\$\{[^{}]+\}/g, (placeholder) => `$${placeholder}`) : typed;
}

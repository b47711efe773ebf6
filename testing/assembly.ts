import { JsonDocument } from '../core/model/json-document.ts';
import { type Assembly, assembleTask } from '../core/model/task/assemble.ts';

/** The least that a node needs. */
export const NODE = { recognition: { type: 'always' }, action: { type: 'none' } };

/** Assembles `t.json` with the fragments `f0.json`, `f1.json`…, each given as text or a value. */
export function assemble(
  task: unknown,
  fragments: unknown[] = [],
  params?: Record<string, string>,
): Assembly {
  return assembleTask({
    name: 't',
    document: documentOf('t.json', task),
    fragments: fragments.map((fragment, index) => documentOf(`f${index}.json`, fragment)),
    params,
  });
}

function documentOf(file: string, content: unknown): JsonDocument {
  const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
  const document = JsonDocument.parse(file, text);
  if (document instanceof JsonDocument) return document;
  throw new Error(document.message);
}

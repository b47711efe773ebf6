import { readFileSync } from 'node:fs';
import { hasCorpus, inCorpus } from './corpus.ts';

export interface DeviceOutput {
  name: string;
  text: string;
  expected: unknown;
}

/** What real phones printed for one kind of command, with its meaning. None without the corpus. */
export function deviceOutputs(kind: string): DeviceOutput[] {
  if (!hasCorpus) return [];
  const read = (name: string): string => readFileSync(inCorpus('device-output', name), 'utf8');
  const outputs = Object.entries(JSON.parse(read('expected.json')) as Record<string, unknown>)
    .filter(([name]) => name.startsWith(`${kind}/`))
    .map(([name, expected]) => ({ name, text: read(name), expected }));
  if (outputs.length === 0) throw new Error(`The corpus has no device output of kind "${kind}".`);
  return outputs;
}

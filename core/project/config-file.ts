import { isNode, LineCounter, parseDocument } from 'yaml';
import { hasCode } from '../base/errors.ts';
import { readText } from '../base/files.ts';
import { type Config, configSchema } from '../model/config.ts';
import { isObject, valueAt } from '../model/json-value.ts';
import {
  type Complaint,
  fileProblem,
  type JsonPath,
  place,
  type Problem,
  type SourceDocument,
  warning,
} from '../model/problem.ts';
import { parseTolerantly } from '../model/tolerant-parse.ts';

export interface LoadedConfig {
  /** Undefined where there is an error among the problems. */
  config: Config | undefined;
  problems: Problem[];
}

export async function readConfig(file: string): Promise<LoadedConfig> {
  const document = await readYaml(file);
  if ('message' in document) return { config: undefined, problems: [document] };

  const unset: Complaint[] = [];
  const expanded = expandVariables(document.value ?? {}, [], unset);
  const { value, complaints } = parseTolerantly(configSchema, expanded);
  return {
    config: value,
    problems: [...unset, ...complaints, ...checkPcap(expanded)].map((each) =>
      place(document, each),
    ),
  };
}

function checkPcap(config: unknown): Complaint[] {
  const path = ['findings', 'pcap', 'enabled'];
  if (valueAt(config, path) !== true) return [];
  return [warning('unavailable', path, 'Network packets are not captured. Turn "pcap" off.')];
}

export async function readYaml(file: string): Promise<SourceDocument | Problem> {
  try {
    // YAML allows a lone CR as a line break, and the library does not.
    const text = (await readText(file)).replace(/\r\n?/g, '\n');
    // Text copied from a web page has no-break spaces, which would become part of a key.
    return parseYaml(file, text.replaceAll('\u00a0', ' '));
  } catch (error) {
    if (!hasCode(error, 'invalid-file')) throw error;
    return fileProblem(file, 'unreadable', error.message);
  }
}

function parseYaml(file: string, text: string): SourceDocument | Problem {
  const lineCounter = new LineCounter();
  // AutoPlayQA's files are YAML 1.1, where yes, no, on and off are booleans.
  const yaml = parseDocument(text, { lineCounter, prettyErrors: false, version: '1.1' });
  const positionOf = (offset: number): { line: number; column: number } => {
    const { line, col } = lineCounter.linePos(offset);
    return { line, column: col };
  };

  const [error] = yaml.errors;
  if (error) {
    return fileProblem(
      file,
      'syntax',
      `Not valid YAML: ${error.message}.`,
      positionOf(error.pos[0]),
    );
  }

  const locate = (path: JsonPath): { line: number; column: number } => {
    const node = yaml.getIn(path, true);
    if (isNode(node) && node.range) return positionOf(node.range[0]);
    return path.length > 0 ? locate(path.slice(0, -1)) : positionOf(0);
  };
  try {
    // The round trip refuses an alias that contains itself.
    return { file, value: JSON.parse(JSON.stringify(yaml.toJS())), locate };
  } catch {
    return fileProblem(file, 'syntax', 'Not valid YAML: an alias is undefined or never ends.');
  }
}

/** A string that is exactly `${NAME}` becomes that environment variable. */
function expandVariables(value: unknown, path: JsonPath, unset: Complaint[]): unknown {
  if (Array.isArray(value)) {
    return value.map((item, index) => expandVariables(item, [...path, index], unset));
  }
  if (isObject(value)) {
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([key, item]) => [key, expandVariables(item, [...path, key], unset)]),
    );
  }

  const name = typeof value === 'string' ? /^\$\{(\w+)\}$/.exec(value)?.[1] : undefined;
  if (name === undefined) return value;
  if (process.env[name] === undefined) {
    unset.push(warning('unset-variable', path, `${name} is not set, so this is empty.`));
  }
  return process.env[name] ?? '';
}

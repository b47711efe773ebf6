import { type Config, configSchema } from '../model/config.ts';
import { isObject, valueAt } from '../model/json-value.ts';
import { type Complaint, type JsonPath, place, type Problem, warning } from '../model/problem.ts';
import { parseTolerantly } from '../model/tolerant-parse.ts';
import { readYaml } from './yaml-file.ts';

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
  if (Object.hasOwn(process.env, name)) return process.env[name];
  unset.push(warning('unset-variable', path, `${name} is not set, so this is empty.`));
  return '';
}

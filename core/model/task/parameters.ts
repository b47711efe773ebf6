import { formatCount, LIMITS } from '../../base/limits.ts';
import { isObject, type JsonObject } from '../json-value.ts';
import { type Complaint, error, formatPath, isError, type JsonPath } from '../problem.ts';
import { rationedSuggester } from '../suggest.ts';
import { isFreeKey } from '../tolerant-parse.ts';
import { isBuiltIn } from './built-in-actions.ts';
import { loneParameterIn, PLACEHOLDERS } from './placeholders.ts';

const SECRET_NAME = /pass|pwd|secret|token|key$|(?:^|_)pin(?:_|$)|密码/i;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** A place in a task that a parameter has filled. */
export interface ParamUse {
  name: string;
  value: string;
  path: JsonPath;
}

/** Fills `${name}` in a task that declares `params`. In other tasks such text is literal. */
export class Parameters {
  readonly uses: ParamUse[] = [];
  readonly #pluginParams = new WeakSet<JsonObject>();
  /** The parameter that has left a text empty, by the text's path. */
  readonly #blanks = new Map<string, string>();
  readonly #values: Map<string, unknown> | undefined;
  readonly #suggest = rationedSuggester();
  #filledCharacters = 0;

  /** @param declared The task's `params`: defaults by name. */
  constructor(
    declared: unknown,
    private readonly given: Record<string, string>,
  ) {
    if (!isObject(declared)) return;
    this.#values = new Map(Object.entries(declared));
    for (const [name, text] of Object.entries(given)) {
      if (this.#values.has(name)) this.#values.set(name, asTypeOf(declared[name], text));
    }
  }

  /** The values whose names say that they must not be shown. */
  get secrets(): string[] {
    const secret = [...(this.#values ?? [])].filter(
      ([name, value]) => isSecretName(name) && ['string', 'number'].includes(typeof value),
    );
    return secret.map(([, value]) => String(value).trim()).filter(Boolean);
  }

  /** Given names that the task does not declare. */
  checkGiven(): Complaint[] {
    const strangers = Object.keys(this.given).filter((name) => !this.#values?.has(name));
    return strangers.map((name) => this.#undeclared(['params'], name));
  }

  /** Rewords the errors that an empty parameter has caused, as the field is not what to mend. */
  blameBlanks(complaints: Complaint[]): Complaint[] {
    return complaints.map((complaint) => {
      const name = this.#blanks.get(formatPath(complaint.path));
      if (name === undefined || !isError(complaint)) return complaint;
      return error(
        'empty-param',
        complaint.path,
        `The parameter "${name}" is empty. Give it a value.`,
      );
    });
  }

  fill(value: unknown, path: JsonPath, complaints: Complaint[]): unknown {
    if (!this.#values) return value;
    if (typeof value === 'string') return this.#fillText(this.#values, value, path, complaints);
    if (Array.isArray(value)) {
      return value.map((item, index) => this.fill(item, [...path, index], complaints));
    }
    if (!isObject(value)) return value;
    // A plug-in's params are its own, whatever their names.
    const isHandedOver = this.#pluginParams.has(value);
    if (isPluginAction(value) && isObject(value.params)) this.#pluginParams.add(value.params);
    const entries = Object.entries(value).map(([key, item]) => [
      key,
      isFreeKey(key) && !isHandedOver ? item : this.fill(item, [...path, key], complaints),
    ]);
    return Object.fromEntries(entries) as JsonObject;
  }

  #fillText(
    values: Map<string, unknown>,
    text: string,
    path: JsonPath,
    complaints: Complaint[],
  ): unknown {
    const only = values.get(loneParameterIn(text) ?? '');
    const filled = text.replace(PLACEHOLDERS, (placeholder, escape: string, name: string) => {
      if (escape) return placeholder.slice(1);
      if (!values.has(name)) complaints.push(this.#undeclared(path, name));
      const value = values.get(name);
      if (!isScalar(value) || !this.#hasRoomFor(String(value), path, complaints))
        return placeholder;
      this.uses.push({ name, value: String(value), path });
      return String(value);
    });
    const last = this.uses.at(-1);
    if (last?.path === path && !filled.trim()) this.#blanks.set(formatPath(path), last.name);
    // Alone in its string, a number or boolean keeps its type, so it can stand for a timeout.
    return typeof only === 'number' || typeof only === 'boolean' ? only : filled;
  }

  /** Complains at the place where the limit is passed, and at none after it. */
  #hasRoomFor(value: string, path: JsonPath, complaints: Complaint[]): boolean {
    if (this.#filledCharacters > LIMITS.filledCharacters) return false;
    this.#filledCharacters += value.length;
    if (this.#filledCharacters <= LIMITS.filledCharacters) return true;
    const message = `Parameters fill in more than ${formatCount(LIMITS.filledCharacters)} characters. Shorten their values.`;
    complaints.push(error('limit', path, message));
    return false;
  }

  #undeclared(path: JsonPath, name: string): Complaint {
    const remedy =
      this.#suggest(name, this.#values?.keys() ?? []) || ' Add it to "params", with its default.';
    return error('unknown-param', path, `The task has no parameter "${name}".${remedy}`);
  }
}

function isScalar(value: unknown): value is string | number | boolean {
  return ['string', 'number', 'boolean'].includes(typeof value);
}

function asTypeOf(example: unknown, text: string): unknown {
  if (typeof example === 'number' && /^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  if (typeof example === 'boolean' && ['true', 'false'].includes(text)) return text === 'true';
  return text;
}

function isPluginAction({ type, name }: JsonObject): boolean {
  return type === 'custom' && typeof name === 'string' && !isBuiltIn(name);
}

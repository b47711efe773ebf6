import { DEFAULT_MAX_STEPS } from '../config.ts';
import { isObject, type JsonObject, textIn, textsIn, valueAt } from '../json-value.ts';
import { assign, editJson, type TextEdit } from './json-edit.ts';

// Edits to a task's graph. They touch only the task's own nodes, never those of an include.

export type LinkKind = 'next' | 'on_timeout';

export interface Link {
  kind: LinkKind;
  from: string;
  to: string;
}

const NODE_LINKS = ['next', 'calls', 'on_timeout'];

export type NamedNode = [name: string, node: JsonObject];

/** `wanted`, or else the first of "wanted 2", "wanted 3" and so on that is not taken. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  if (!isTaken(wanted)) return wanted;
  const stem = wanted.replace(/ \d+$/, '');
  let number = 2;
  while (isTaken(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/** Adds a node. With `after`, it comes between that node and all that followed it. */
export function addNode(name: string, node: JsonObject, after?: string): TextEdit {
  return onTask((task) => {
    const previous = after === undefined ? undefined : ownNode(task, after);
    const following = textsIn(previous?.next);
    const links = {
      next: following,
      ...(previous?.calls !== undefined && { calls: previous.calls }),
    };
    insertNodes(task, [[name, following.length > 0 ? { ...node, ...links } : node]]);
    if (!previous) return;
    previous.next = [name];
    delete previous.calls;
  });
}

/** Adds nodes as they are, as when pasting. */
export function addNodes(nodes: NamedNode[]): TextEdit {
  return onTask((task) => insertNodes(task, nodes));
}

/** Removes nodes and every link to them. */
export function removeNodes(names: string[]): TextEdit {
  return onTask((task) => {
    const removed = new Set(names.filter((name) => ownNode(task, name)));
    const entry = ownNode(task, textIn(task.entry));
    for (const name of removed) assign(task, ['nodes', name], undefined);

    if (removed.has(textIn(task.entry))) {
      const heirs = [...textsIn(entry?.next), ...ownNodes(task).map(([name]) => name)];
      task.entry = heirs.find((name) => !removed.has(name));
    }
    redirectLinks(task, (target) => (removed.has(target) ? undefined : target));
  });
}

/** Renames a node where it stands, and every link to it. A name that is taken changes nothing. */
export function renameNode(from: string, to: string): TextEdit {
  return (text) =>
    editJson(text, (task, renameKey) => {
      if (!isObject(task.nodes) || !ownNode(task, from) || Object.hasOwn(task.nodes, to)) return;
      renameKey(task.nodes, from, to);
      redirectLinks(task, (target) => (target === from ? to : target));
    });
}

/** A new `next` link has the lowest priority. A new `on_timeout` link replaces the old one. */
export function addLink({ kind, from, to }: Link): TextEdit {
  return onTask((task) => {
    const node = ownNode(task, from);
    if (!node) return;
    if (kind === 'on_timeout') node.on_timeout = to;
    else if (!textsIn(node.next).includes(to)) node.next = [...textsIn(node.next), to];
  });
}

export function removeLinks(links: Link[]): TextEdit {
  return onTask((task) => {
    for (const { kind, from, to } of links) {
      const node = ownNode(task, from);
      if (!node) continue;
      for (const key of kind === 'next' ? ['next', 'calls'] : [kind]) {
        redirect(node, key, (target) => (target === to ? undefined : target));
      }
    }
  });
}

/** Copies under names that are free. Links among them follow; links to absent nodes go. */
export function copiesOf(nodes: NamedNode[], exists: (name: string) => boolean): NamedNode[] {
  const names = new Map<string, string>();
  const given = new Set<string>();
  for (const [name] of nodes) {
    const free = freeName(name, (each) => exists(each) || given.has(each));
    names.set(name, free);
    given.add(free);
  }

  const follow: Redirect = (target) => names.get(target) ?? (exists(target) ? target : undefined);
  return nodes.map(([name, node]) => {
    const { step: _step, ...copy } = structuredClone(node);
    for (const key of NODE_LINKS) redirect(copy, key, follow);
    return [names.get(name) ?? name, copy];
  });
}

function onTask(change: (task: JsonObject) => void): TextEdit {
  return (text) => editJson(text, change);
}

function insertNodes(task: JsonObject, nodes: NamedNode[]): void {
  for (const [name, node] of nodes) assign(task, ['nodes', name], node);
  task.entry ??= nodes[0]?.[0];
  // A task that has been drawn longer than its limit on steps could never finish.
  const count = ownNodes(task).length;
  if (count > Number(task.max_steps ?? DEFAULT_MAX_STEPS)) task.max_steps = count * 2;
}

function ownNode(task: JsonObject, name: string): JsonObject | undefined {
  const node = valueAt(task, ['nodes', name]);
  return isObject(node) ? node : undefined;
}

function ownNodes(task: JsonObject): NamedNode[] {
  const entries = Object.entries(isObject(task.nodes) ? task.nodes : {});
  return entries.filter((entry): entry is NamedNode => isObject(entry[1]));
}

/** A link's new target, or undefined to remove the link. */
type Redirect = (target: string) => string | undefined;

function redirectLinks(task: JsonObject, to: Redirect): void {
  redirect(task, 'entry', to);
  redirect(task, 'on_finding', to);
  const watchdogs: unknown[] = Array.isArray(task.watchdogs) ? task.watchdogs : [];
  for (const watchdog of watchdogs.filter(isObject)) redirect(watchdog, 'skip_to', to);
  for (const [, node] of ownNodes(task)) {
    for (const key of NODE_LINKS) redirect(node, key, to);
  }
}

function redirect(owner: JsonObject, key: string, to: Redirect): void {
  const value = owner[key];
  if (typeof value === 'string') assign(owner, [key], to(value));
  else if (Array.isArray(value)) owner[key] = textsIn(value).flatMap((target) => to(target) ?? []);
}

import { relative, sep } from 'node:path';
import { PlayproofError } from '../base/errors.ts';
import { isWindowsDeviceName } from '../model/windows-names.ts';

/** File systems allow 255, and a save needs room for an extension and a temporary suffix. */
const MAX_NAME_BYTES = 200;

type Kind = 'task' | 'template' | 'scene' | 'suite' | 'save';

/** `file` from `folder`, with forward slashes on every system. */
export function portablePath(folder: string, file: string): string {
  return relative(folder, file).split(sep).join('/');
}

/** Refuses what could not be a file's name on every system, since projects travel between them. */
export function checkName(kind: Kind, name: string): void {
  const fault = faultOf(kind, name);
  if (!fault) return;
  const message = `${JSON.stringify(name.slice(0, 80))} cannot name a ${kind}: ${fault}.`;
  throw new PlayproofError('bad-argument', `${message} Choose another name.`);
}

export function isLegalName(kind: Kind, name: string): boolean {
  return faultOf(kind, name) === undefined;
}

function faultOf(kind: Kind, name: string): string | undefined {
  // Templates may be sorted into subfolders.
  const parts = kind === 'template' ? name.split('/') : [name];
  return parts.map(faultOfPart).find((fault) => fault !== undefined);
}

function faultOfPart(name: string): string | undefined {
  if (name === '') return 'it is empty, or has an empty part';
  if (/[\\/:*?"<>|\p{Cc}]/u.test(name)) return 'a name holds none of \\ / : * ? " < > |';
  if (/^[.\s]|[.\s]$/.test(name)) return 'it starts or ends with a dot or a space';
  if (isWindowsDeviceName(name)) return 'Windows keeps that name for a device';
  return Buffer.byteLength(name) > MAX_NAME_BYTES ? 'it is too long' : undefined;
}

/** Windows and macOS take names that differ only in case or accent encoding for one file. */
export function folded(name: string): string {
  return name.normalize().toLowerCase();
}

export function isSameName(a: string, b: string): boolean {
  return folded(a) === folded(b);
}

export function checkNameIsFree(kind: Kind, name: string, taken: string[]): void {
  const clash = taken.find((other) => isSameName(other, name));
  if (clash === undefined) return;
  const message = `There is already a ${kind} "${clash}". Choose another name.`;
  throw new PlayproofError('bad-argument', message);
}

/** `name`, else the first of `name-2`, `name-3`, … that is free. */
export function freeName(name: string, taken: string[]): string {
  const used = new Set(taken.map(folded));
  let candidate = name;
  for (let number = 2; used.has(folded(candidate)); number++) candidate = `${name}-${number}`;
  return candidate;
}

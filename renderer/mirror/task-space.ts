import { editJson, type TextEdit } from '../../core/model/edit/json-edit.ts';
import type { TaskView } from '../../core/model/edit/task-view.ts';
import { resolution } from '../../core/model/fields.ts';
import { type Scale, screenScale, type Size } from '../../core/model/geometry.ts';
import { isObject } from '../../core/model/json-value.ts';
import { useEditor } from '../state/editor.ts';

export type Screen = [width: number, height: number];

/** Keys whose values are in a task's coordinates, or at its scale. */
const PLACING_KEYS = new Set(['roi', 'template', 'x', 'x1', 'cx']);

/** The resolution that a task is drawn at. Without one, its coordinates are the device's. */
export function screenOf(view: TaskView = useEditor.getState().view): Screen | undefined {
  return resolution.safeParse(view.written?.screen).data;
}

export function toTaskScale(display: Size): Scale {
  const { x, y } = screenScale(screenOf(), display);
  return { x: 1 / x, y: 1 / y };
}

/** Gives the task a `screen`, unless that could move coordinates that it already has. */
export function adoptScreen({ width, height }: Size): TextEdit {
  const { written, nodes } = useEditor.getState().view;
  const included = [...nodes.values()].filter((node) => node.includedFrom !== undefined);
  if (written?.screen || hasCoordinates([written, included.map((node) => node.written)])) {
    return (text) => text;
  }
  return (text) => editJson(text, (task) => (task.screen = [width, height]));
}

function hasCoordinates(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(hasCoordinates);
  if (!isObject(value)) return false;
  return Object.entries(value).some(([key, each]) => PLACING_KEYS.has(key) || hasCoordinates(each));
}

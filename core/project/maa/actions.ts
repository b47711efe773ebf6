import { z } from 'zod';
import { boxOf, centerOf, type Point, type Size } from '../../model/geometry.ts';
import type { JsonObject } from '../../model/json-value.ts';
import { type Fields, listOf, text } from './fields.ts';
import type { Converted } from './recognitions.ts';

/** Where a touch goes. Undefined where that is not known, and so must not be guessed. */
type Place = Point | 'hit' | undefined;

const NONE = { type: 'none' };
const duration = z.int().min(0);

/** What cannot be done becomes a hand-off, so that a run never goes on as if it had been. */
export function convertAction(fields: Fields, sought: Converted, screen: Size): JsonObject {
  const type = fields.take('action', text) ?? '';
  const action = byType(type, fields, sought, screen);
  if (action) return withRepeats(action, fields);
  const why = ['Command', 'Shell'].includes(type)
    ? 'is never run by Playproof'
    : 'cannot be carried over as it is written';
  fields.note('action', `${type} ${why}, so the run is handed over here.`);
  return {
    type: 'agent',
    text: `Do the ${type} action of "${fields.node}", which was not imported.`,
  };
}

function byType(
  type: string,
  fields: Fields,
  sought: Converted,
  screen: Size,
): JsonObject | undefined {
  const placeOf = (key: string): Place => takePlace(key, fields, sought, screen);

  switch (type) {
    case 'DoNothing':
      return NONE;
    case 'StopTask':
      fields.note(
        'action',
        'StopTask ends only this branch, so its links are left out. In a subroutine, the caller goes on.',
      );
      return NONE;
    case 'Click': {
      const place = placeOf('target');
      if (place === 'hit') return { type: 'click', target: 'recognized' };
      return place && { type: 'click', params: { x: place[0], y: place[1] } };
    }
    case 'LongPress': {
      const place = placeOf('target');
      return drag(place, place, fields.take('duration', duration) ?? 1000);
    }
    case 'Swipe':
      return drag(placeOf('begin'), placeOf('end'), fields.take('duration', duration) ?? 200);
    case 'Key':
    case 'ClickKey': {
      const [keycode, ...more] = fields.take('key', listOf(z.int().min(0))) ?? [];
      return keycode === undefined || more.length > 0
        ? undefined
        : { type: 'key', params: { keycode } };
    }
    case 'InputText':
      return { type: 'input_text', params: { text: fields.take('input_text', text) } };
    case 'StartApp':
      return {
        type: 'custom',
        name: 'launch_app',
        params: { package: packageOf(fields), settle_ms: 0 },
      };
    case 'StopApp':
      return { type: 'custom', name: 'stop_app', params: { package: packageOf(fields) } };
    default:
      return undefined;
  }
}

function takePlace(key: string, fields: Fields, sought: Converted, screen: Size): Place {
  const box = fields.takeBox(key, screen);
  if (fields.isBoxLost(key, box)) return undefined;
  if (box) return centerOf(box);
  const { recognition, roi } = sought;
  if (recognition.type !== 'always') return recognition.inverse ? undefined : 'hit';
  // Without a recognition, the box of the hit is the whole search area.
  return fields.isBoxLost('roi', roi) ? undefined : centerOf(roi ?? boxOf(screen));
}

function drag(from: Place, to: Place, duration_ms: number): JsonObject | undefined {
  if (!Array.isArray(from) || !Array.isArray(to)) return undefined;
  return { type: 'drag', params: { x1: from[0], y1: from[1], x2: to[0], y2: to[1], duration_ms } };
}

function packageOf(fields: Fields): string | undefined {
  const [name, activity] = fields.take('package', text)?.split('/') ?? [];
  if (!name) fields.note('package', 'The program that ran this pipeline supplied it. Fill it in.');
  if (activity) fields.note('package', `The app's launcher is started, not ${activity}.`);
  return name || undefined;
}

function withRepeats(action: JsonObject, fields: Fields): JsonObject {
  const canRepeat = ['click', 'drag', 'key', 'input_text'].includes(String(action.type));
  const repeat = canRepeat ? fields.take('repeat', z.int().min(1)) : undefined;
  if (repeat === undefined) return action;
  const repeat_delay_ms = fields.take('repeat_delay', duration);
  return {
    ...action,
    params: { ...(action.params as JsonObject | undefined), repeat, repeat_delay_ms },
  };
}

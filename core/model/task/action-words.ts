import { formatBox } from '../geometry.ts';
import { starOut } from '../secrets.ts';
import type { Hit } from '../sighting.ts';
import type { Action, CustomAction } from './action.ts';
import { type BuiltInName, isBuiltIn } from './built-in-actions.ts';

const KEY_NAMES: Record<number, string> = {
  3: 'Home',
  4: 'Back',
  26: 'Power',
  66: 'Enter',
  67: 'Delete',
  82: 'Menu',
  187: 'Recent apps',
};

/**
 * An action as a person would be told to do it. Empty where there is nothing to do.
 * It ends up in reports that are sent on, so `secrets` are starred out.
 */
export function actionInWords(action: Action, hit: Hit, secrets: string[] = []): string {
  const words =
    action.type === 'input_text' || action.type === 'custom'
      ? starOut(oneShot(action, hit), secrets)
      : oneShot(action, hit);
  const repeat = action.params?.repeat;
  return typeof repeat === 'number' && repeat > 1 ? `${words}, ${repeat} times` : words;
}

export function restartsApp(action: Action): boolean {
  return (
    action.type === 'custom' && action.name === 'launch_app' && action.params.force_stop === true
  );
}

function oneShot(action: Action, hit: Hit): string {
  switch (action.type) {
    case 'click':
      return action.target
        ? `Tap ${target(hit)}`
        : `Tap at ${at(action.params.x, action.params.y)}`;
    case 'drag': {
      const { x1, y1, x2, y2 } = action.params;
      return `Swipe from ${at(x1, y1)} to ${at(x2, y2)}`;
    }
    case 'input_text':
      return `Type "${action.params.text ?? ''}"`;
    case 'key': {
      const { keycode } = action.params;
      return `Press ${KEY_NAMES[keycode] ?? `key ${keycode}`}`;
    }
    case 'gesture': {
      const { frames, pinch, rotate, two_finger_drag: drag } = action.params;
      if (frames?.length) return 'Make the recorded gesture';
      if (pinch)
        return `Pinch ${pinch.end_gap > pinch.start_gap ? 'out' : 'in'} at ${at(pinch.cx, pinch.cy)}`;
      if (rotate) return `Turn two fingers by ${rotate.degrees}° at ${at(rotate.cx, rotate.cy)}`;
      return `Drag two fingers from ${at(drag?.x1, drag?.y1)} to ${at(drag?.x2, drag?.y2)}`;
    }
    case 'wait':
      return `Wait ${action.params.duration_ms / 1000} s`;
    case 'agent':
    case 'llm':
      return action.text;
    case 'custom':
      return customInWords(action);
    case 'none':
      return '';
  }
}

function customInWords(action: CustomAction): string {
  const param = (key: string): string => [action.params[key]].join('');
  const words: Record<BuiltInName, string> = {
    launch_app: `${restartsApp(action) ? 'Restart' : 'Open'} ${param('package')}`,
    stop_app: `Close ${param('package')}`,
    restore_app_data: `Restore the save "${param('save')}" of ${param('package')}`,
    swipe_until: 'Swipe until it shows',
    click_topmost_text: `Tap the ${action.params.order === 'bottom' ? 'last' : 'first'} "${param('expected')}"`,
    ensure_checkbox: 'Tick the box, unless it is ticked',
    set_text_field: `Set the field to "${param('text')}"`,
    gm_command: `Run the console command "${param('command')}"`,
    remember: `Note the ${param('variable')}`,
    compare: `Check the ${param('variable')}`,
    scroll: `Scroll ${param('direction') || 'down'}${action.params.until ? ' until it shows' : ''}`,
    guard: '',
    playing: `Check that ${param('expected') ? `"${param('expected')}"` : 'something'} plays`,
  };
  return isBuiltIn(action.name) ? words[action.name] : `Run the action "${action.name}"`;
}

function target({ channel, sub_channel = channel, text, center }: Hit): string {
  const isText = sub_channel === 'ocr' || sub_channel === 'ui_text';
  const thing = isText ? `"${text}"` : `the "${text}" picture`;
  return center ? `${thing} at ${formatBox(center)}` : thing;
}

function at(x = 0, y = 0): string {
  return formatBox([x, y]);
}

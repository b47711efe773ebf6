import {
  ArchiveRestore,
  Bookmark,
  ArrowDownUp,
  Bot,
  Clock,
  Eye,
  Hand,
  Keyboard,
  type LucideIcon,
  MousePointerClick,
  MoveRight,
  Music,
  Power,
  Puzzle,
  Rocket,
  Scale,
  ShieldAlert,
  SquareCheck,
  Terminal,
  Type,
} from 'lucide-react';
import type { Action } from '../../core/model/task/action.ts';
import { type BuiltInName, isBuiltIn } from '../../core/model/task/built-in-actions.ts';
import { hexOf, type Leaf } from '../../core/model/task/recognition.ts';
import { messages } from '../ui/messages.ts';

const text = messages({
  always: ['at once', '立即'],
  blank: ['blank screen', '空白画面'],
  anyObject: ['any object', '任意物体'],
  gone: [(what: string) => `no ${what}`, (what: string) => `无${what}`],
  tap: ['tap', '点击'],
  drag: ['swipe', '滑动'],
  type: ['type', '输入'],
  key: ['key', '按键'],
  gesture: ['gesture', '手势'],
  wait: ['wait', '等待'],
  none: ['look', '查看'],
  agent: ['agent', '智能体'],
  launch_app: ['launch', '启动'],
  stop_app: ['close', '关闭'],
  restore_app_data: ['restore', '恢复存档'],
  swipe_until: ['scroll to', '滑动查找'],
  click_topmost_text: ['tap text', '点击文字'],
  ensure_checkbox: ['tick', '勾选'],
  set_text_field: ['fill in', '填写'],
  gm_command: ['command', '命令'],
  remember: ['remember', '记住'],
  compare: ['compare', '比较'],
  scroll: ['scroll', '滚动'],
  guard: ['guard', '防范'],
  playing: ['playing', '播放中'],
});

const ICONS: Record<BuiltInName, LucideIcon> = {
  launch_app: Rocket,
  stop_app: Power,
  restore_app_data: ArchiveRestore,
  swipe_until: MoveRight,
  click_topmost_text: MousePointerClick,
  ensure_checkbox: SquareCheck,
  set_text_field: Type,
  gm_command: Terminal,
  remember: Bookmark,
  compare: Scale,
  scroll: ArrowDownUp,
  guard: ShieldAlert,
  playing: Music,
};

/** What a recognition looks for, in a word or two. */
export function summarizeLeaf(leaf: Leaf, isInverse = leaf.inverse === true): string {
  return isInverse ? text.gone(nameOf(leaf)) : nameOf(leaf);
}

function nameOf(leaf: Leaf): string {
  switch (leaf.type) {
    case 'always':
      return text.always;
    case 'blank_screen':
      return text.blank;
    case 'yolo':
      return leaf.label ?? text.anyObject;
    case 'color':
      return hexOf(leaf.rgb);
    case 'template':
    case 'feature':
      return leaf.template;
    default:
      return `“${leaf.expected}”`;
  }
}

export function summarizeAction(action: Action): { icon: LucideIcon; verb: string } {
  switch (action.type) {
    case 'click':
      return { icon: MousePointerClick, verb: text.tap };
    case 'drag':
      return { icon: MoveRight, verb: text.drag };
    case 'input_text':
      return { icon: Type, verb: text.type };
    case 'key':
      return { icon: Keyboard, verb: `${text.key} ${action.params.keycode}` };
    case 'gesture':
      return { icon: Hand, verb: text.gesture };
    case 'wait':
      return { icon: Clock, verb: text.wait };
    case 'none':
      return { icon: Eye, verb: text.none };
    case 'custom': {
      const { name } = action;
      return isBuiltIn(name)
        ? { icon: ICONS[name], verb: text[name] }
        : { icon: Puzzle, verb: name };
    }
    default:
      return { icon: Bot, verb: text.agent };
  }
}

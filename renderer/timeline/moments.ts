import type { Finding, Severity } from '../../core/model/finding.ts';
import type { Moment } from '../../core/model/timeline/timeline.ts';
import { messages } from '../ui/messages.ts';

const text = messages({
  actionFailed: ['The action failed', '动作失败'],
  dismissed: [(name: string) => `Dismissed ${name}`, (name: string) => `已关闭弹窗 ${name}`],
  notDismissed: [
    (name: string) => `Could not dismiss ${name}`,
    (name: string) => `无法关闭弹窗 ${name}`,
  ],
  back: ['Pressed Back, as nothing expected showed', '未出现预期画面，已按返回键'],
  recovery: [
    (node: string) => `Timed out, and went to ${node}`,
    (node: string) => `已超时，转到 ${node}`,
  ],
  skip: [(node: string) => `Skipped to ${node}`, (node: string) => `已跳到 ${node}`],
  paused: [(node: string) => `Paused at ${node}`, (node: string) => `在 ${node} 暂停`],
  handOff: ['Handed off to an agent or a person', '已移交给智能体或人工'],
  resumed: [(node: string) => `Resumed after ${node}`, (node: string) => `从 ${node} 之后继续`],
});

const findingNames = messages({
  anomaly_node: ['Marked step', '标记的步骤'],
  watchdog: ['Watchdog', '看门狗'],
  crash: ['Crash', '崩溃'],
  native_crash: ['Native crash', '原生崩溃'],
  anr: ['Not responding', '无响应'],
  engine_exception: ['Script exception', '脚本异常'],
  process_died: ['App died silently', '进程意外退出'],
  budget_exceeded: ['Over budget', '超出性能预算'],
  anchor_drift: ['Anchor moved', '锚点漂移'],
  sentinel_blank_screen: ['Blank screen', '空白画面'],
  timeout_recovery: ['Timeout', '超时'],
  unknown_popup_backoff: ['Unknown popup', '未知弹窗'],
  text_fault: ['Faulty text', '文本缺陷'],
  change_unknown: ['Effect unknown', '无法判断效果'],
  anchor_rot_suspect: ['Weak anchor', '锚点可能失效'],
  task_failure: ['Task failed', '任务失败'],
} satisfies Record<Finding['type'], [string, string]>);

/** How a moment reads in the list. */
export interface Line {
  icon: 'step' | 'popup' | 'detour' | 'pause' | Severity;
  title: string;
  detail?: string;
}

export function lineOf({ kind, node, text: told, detail, finding, diagnoses }: Moment): Line {
  switch (kind) {
    case 'step':
      return { icon: 'step', title: `${told} ${node}`, detail };
    case 'action_failed':
      return { icon: 'warning', title: text.actionFailed, detail: told };
    case 'popup':
      return { icon: 'popup', title: text.dismissed(told) };
    case 'popup_stuck':
      return { icon: 'warning', title: text.notDismissed(told) };
    case 'back':
      return { icon: 'detour', title: text.back };
    case 'recovery':
      return { icon: 'detour', title: text.recovery(told) };
    case 'skip':
      return { icon: 'detour', title: text.skip(told) };
    case 'handoff':
      return { icon: 'detour', title: text.handOff };
    case 'resume':
      return { icon: 'detour', title: text.resumed(node ?? '') };
    case 'pause':
      return { icon: 'pause', title: text.paused(node ?? ''), detail: diagnoses?.[0]?.message };
    case 'notice':
      return { icon: 'info', title: told };
    case 'finding': {
      const name = finding && findingNames[finding.type];
      const about = [name, node].filter(Boolean).join(' · ');
      return { icon: finding?.severity ?? 'info', title: told, detail: about };
    }
  }
}

/** Such as "1:07.3". */
export function formatElapsed(ms: number): string {
  const tenths = Math.floor(ms / 100);
  const seconds = ((tenths % 600) / 10).toFixed(1).padStart(4, '0');
  return `${Math.floor(tenths / 600)}:${seconds}`;
}

import type { Finding, Severity } from '../../core/model/finding.ts';
import type { RunEvent } from '../../core/model/run-event.ts';
import { describeHit } from '../../core/model/sighting.ts';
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
  handOff: ['Handed off to an agent or a person', '已移交给智能体或人工'],
  resumed: [(node: string) => `Resumed after ${node}`, (node: string) => `从 ${node} 之后继续`],
});

const findingNames = messages({
  anomaly_node: ['Marked step', '标记的步骤'],
  watchdog: ['Watchdog', '监视规则'],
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

/** An event that is worth a line. */
export interface Moment {
  t: number;
  kind: 'step' | 'popup' | 'detour' | Severity;
  title: string;
  detail?: string;
  /** The node that a click selects. */
  node?: string | null;
}

export function momentsOf(events: RunEvent[]): Moment[] {
  return events.flatMap((event) => {
    const moment = momentOf(event);
    return moment ? [{ t: event.t, ...moment }] : [];
  });
}

function momentOf(event: RunEvent): Omit<Moment, 't'> | undefined {
  switch (event.event) {
    case 'node_recognized': {
      const { label, node, hit } = event;
      return { kind: 'step', title: `${label} ${node}`, detail: describeHit(hit), node };
    }
    case 'action': {
      const { node, result } = event;
      if (result.ok) return undefined;
      return { kind: 'warning', title: text.actionFailed, detail: result.stderr, node };
    }
    case 'popup_dismissed':
      return event.ok
        ? { kind: 'popup', title: text.dismissed(event.name) }
        : { kind: 'warning', title: text.notDismissed(event.name) };
    case 'back_fallback':
      return { kind: 'detour', title: text.back, node: event.candidates[0] };
    case 'timeout_recovery':
      return { kind: 'detour', title: text.recovery(event.recovery), node: event.node };
    case 'bug_skip':
      return { kind: 'detour', title: text.skip(event.target), node: event.target };
    case 'agent_handoff':
      return { kind: 'detour', title: text.handOff, node: event.node };
    case 'agent_resume':
      return { kind: 'detour', title: text.resumed(event.node), node: event.node };
    case 'finding': {
      const { severity, message, type, node } = event.finding;
      const detail = [findingNames[type], node].filter(Boolean).join(' · ');
      return { kind: severity, title: message, detail, node };
    }
    case 'notice':
      return { kind: 'info', title: event.message };
    default:
      return undefined;
  }
}

import { type Complaint, warning } from '../problem.ts';
import { launchesApp, tapsRecognized } from './action.ts';
import { reachableFrom } from './reachable.ts';
import { leavesOf } from './recognition.ts';
import { branchesOf, nodeNamed, skipTargets, type Task, type TaskNode } from './task.ts';

/** The names of the nodes that each entry of `includes` supplies. */
export type IncludedNodes = string[][];

interface NodeRule {
  id: string;
  message: string;
  applies(node: TaskNode, context: { task: Task; skipTargets: Set<string> }): boolean;
}

const TROUBLE_WORDS =
  /error|fail|exception|crash|popup|warn|abnormal|异常|错误|失败|崩溃|弹窗|警告|报错|卡死/i;

const NODE_RULES: NodeRule[] = [
  {
    id: 'W001',
    message: 'If it never shows, the run fails. Give it an "on_timeout" if there is a way back.',
    applies: ({ recognition, next, on_timeout }) =>
      recognition.type !== 'always' && next.length > 0 && on_timeout === undefined,
  },
  {
    id: 'W002',
    message: 'It seems to handle trouble, and reports none. Give it a "finding".',
    applies: ({ name, finding }, context) =>
      !finding && (context.skipTargets.has(name) || TROUBLE_WORDS.test(name)),
  },
  {
    id: 'W003',
    message: 'Apps often start with a popup, and the task dismisses none. Add "popups".',
    applies: ({ action }, { task }) => launchesApp(action) && task.popups.length === 0,
  },
  {
    id: 'W004',
    message: 'It recognises something but taps fixed coordinates. Use "target": "recognized".',
    applies: ({ action, recognition }) =>
      action.type === 'click' &&
      !tapsRecognized(action) &&
      !recognition.inverse &&
      !['always', 'blank_screen', 'scene'].includes(recognition.type),
  },
  {
    id: 'W007',
    message:
      'A scene, or something that is gone, has no place to tap. Tap coordinates, or recognise the button too.',
    applies: ({ action, recognition }) =>
      tapsRecognized(action) &&
      (recognition.inverse === true ||
        leavesOf(recognition).every((leaf) => leaf.type === 'scene' || leaf.inverse)),
  },
];

/** Advice on a task that is valid. */
export function lintTask(task: Task, included: IncludedNodes): Complaint[] {
  const context = { task, skipTargets: new Set(skipTargets(task)) };
  const nodes = [...task.nodes.values()];
  const complaints = nodes.flatMap((node) =>
    NODE_RULES.filter((rule) => rule.applies(node, context)).map((rule) =>
      warning(rule.id, ['nodes', node.name], rule.message),
    ),
  );

  if (task.watchdogs.length === 0 && !nodes.some((node) => node.finding)) {
    const message = 'The task looks for nothing abnormal. Add a watchdog, or a node "finding".';
    complaints.push(warning('W005', [], message));
  }

  const reachable = reachableFrom([task.entry, ...context.skipTargets], (name) =>
    branchesOf(nodeNamed(task, name)),
  );
  for (const [index, names] of included.entries()) {
    if (names.some((name) => reachable.has(name))) continue;
    const message = 'No node of this include can be reached. Link to one, or remove the include.';
    complaints.push(warning('W006', ['includes', index], message));
  }
  return complaints;
}

import { describeSuite, VERDICT_NAMES } from '../../model/suite/suite-verdict.ts';
import { describeSuiteZh, VERDICT_NAMES_ZH } from '../../model/suite/verdicts-zh.ts';
import type { Locale } from '../report/words.ts';

const ENGLISH = {
  title: 'Playproof suite',
  describe: describeSuite,
  verdicts: VERDICT_NAMES,
  suite: 'Suite',
  cases: 'Cases',
  caseCount: (count: number) => (count === 1 ? '1 case' : `${count} cases`),
  shard: (index: number, count: number) => `shard ${index} of ${count}`,
  policy: 'When a case fails',
  policies: { restart_retry: 'Retry it', restart_continue: 'Go on', abort: 'Abort' },
  retries: (count: number) => (count === 1 ? 'once at most' : `${count} times at most`),
  coldStarts: 'Cold starts',
  saved: (count: number, time: string) => `${count} avoided, saving about ${time}`,
  endedAt: (name: string) => `It ended at the case '${name}'.`,
  unfinished:
    'It is still running, its process was killed, or a shard is missing. This page holds the results so far.',
  attempt: (number: number) => `Attempt ${number}`,
  boots: { full: 'cold start', resume: 'warm start' },
  endings: {
    completed: 'Completed',
    failed: 'Failed',
    error: 'Could not be played',
    agent_required: 'Handed off',
    stopped: 'Stopped',
    skipped: 'Skipped',
  },
  deviceProblem: 'A device problem, not a bug in the game',
  notLanded: 'Completed, but did not land',
  landingFrame: 'What showed instead of the landing',
  openReport: 'Open the report',
  moreFindings: (count: number) => `${count} more in its report`,
  footer: 'The reports are in folders beside this one. Send those along with it.',
};
export type IndexWords = typeof ENGLISH;

const CHINESE: IndexWords = {
  title: 'Playproof 套件',
  describe: describeSuiteZh,
  shard: (index, count) => `分片 ${index}/${count}`,
  verdicts: VERDICT_NAMES_ZH,
  suite: '套件',
  cases: '用例',
  caseCount: (count) => `${count} 个用例`,
  policy: '用例失败时',
  policies: { restart_retry: '重试', restart_continue: '继续', abort: '中止' },
  retries: (count) => `最多 ${count} 次`,
  coldStarts: '冷启动',
  saved: (count, time) => `省去 ${count} 次，约节省 ${time}`,
  endedAt: (name) => `套件在用例“${name}”处结束。`,
  unfinished: '套件仍在运行、其进程已被终止，或缺少某个分片。本页只包含到目前为止的结果。',
  attempt: (number) => `第 ${number} 次尝试`,
  boots: { full: '冷启动', resume: '热启动' },
  endings: {
    completed: '已完成',
    failed: '已失败',
    error: '无法运行',
    agent_required: '已移交',
    stopped: '已停止',
    skipped: '已跳过',
  },
  deviceProblem: '设备问题，并非游戏缺陷',
  notLanded: '已完成，但未回到落点',
  landingFrame: '未回到落点时的画面',
  openReport: '打开报告',
  moreFindings: (count) => `另有 ${count} 项，见其报告`,
  footer: '各报告位于本文件夹旁的文件夹中，发送时请一并附上。',
};

export const INDEX_WORDS: Record<Locale, IndexWords> = { en: ENGLISH, zh: CHINESE };

import {
  BUNDLE_WARNING,
  CHECK_NAMES,
  type CheckId,
  type CheckStatus,
  type Checkup,
  INPUT_CAVEAT,
  STATUS_NAMES,
  VERDICT_SENTENCES,
} from '../../core/model/doctor.ts';
import { messages } from '../ui/messages.ts';

const CHECK_NAMES_ZH: Record<CheckId, string> = {
  adb: 'adb',
  device: '设备',
  screen: '亮屏',
  screenshot: '截图',
  stream: '视频流',
  dump: '界面层级',
  logcat: 'Logcat',
  vitals: '性能指标',
  touch: '触摸',
  multi_touch: '多点触摸',
  text: '文字输入',
};

const STATUS_NAMES_ZH: Record<CheckStatus, string> = {
  works: '正常',
  limited: '受限',
  broken: '故障',
  not_tried: '未检查',
};

const VERDICT_SENTENCES_ZH: Record<Checkup['verdict'], string> = {
  healthy: '一切正常。',
  limited: '任务可以运行，但有上述限制。',
  broken: '有功能出现故障，依赖它的任务将会失败。',
  no_device: '请先解决上面的第一个故障，任务才能运行。',
};

function inBoth<Key extends string>(
  en: Record<Key, string>,
  zh: Record<Key, string>,
): [en: (key: Key) => string, zh: (key: Key) => string] {
  return [(key) => en[key], (key) => zh[key]];
}

export const text = messages({
  title: ['Doctor', '设备诊断'],
  check: inBoth(CHECK_NAMES, CHECK_NAMES_ZH),
  status: inBoth(STATUS_NAMES, STATUS_NAMES_ZH),
  verdict: inBoth(VERDICT_SENTENCES, VERDICT_SENTENCES_ZH),
  trying: ['trying…', '检查中…'],
  waiting: ['waiting', '等待中'],
  checking: ['Checking the device…', '正在检查设备…'],
  caveat: [
    INPUT_CAVEAT,
    '诊断不会按下或输入任何内容。因此输入检查只能说明 Android 接受来自此电脑的输入，不能说明触摸位置正确，或应用收到了文字。',
  ],
  again: ['Check again', '重新检查'],
  save: ['Save a bundle for a bug report', '保存诊断包以报告问题'],
  saved: ['Saved to', '已保存到'],
  warning: [
    BUNDLE_WARNING,
    '分享前请先查看。其中可能含有设备序列号、一张截图，以及各应用最近的日志，可能出现姓名、消息或位置。',
  ],
});

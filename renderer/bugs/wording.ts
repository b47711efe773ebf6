import type { BugGroup } from '../../core/model/bug.ts';
import { messages } from '../ui/messages.ts';

type ByGroup = Record<BugGroup, [string, string]>;

export const groupNames = messages({
  new: ['New', '新增'],
  back: ['Back again', '再次出现'],
  still: ['Still there', '仍存在'],
  gone: ['Gone', '已消失'],
  not_retested: ['Not retested', '未复测'],
  unknown_build: ['Build unknown', '版本未知'],
  gone_before: ['Gone earlier', '此前已消失'],
} satisfies ByGroup);

export const groupMeanings = messages({
  new: ['No earlier build showed these', '之前的版本都没有出现过'],
  back: ['These were gone in an earlier build', '曾在之前的版本中消失'],
  still: ['In this build and earlier ones', '此版本和之前的版本都有'],
  gone: ['Their task got past the place on this build', '任务在此版本上已顺利通过出错位置'],
  not_retested: [
    'Their task has not got that far on this build',
    '任务在此版本上还没有运行到出错位置',
  ],
  unknown_build: ["Their runs did not record the app's version", '这些运行没有记录应用版本'],
  gone_before: ['An earlier build was already without them', '在之前的版本中就已消失'],
} satisfies ByGroup);

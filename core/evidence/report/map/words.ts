import type { Harm } from '../../../model/memory.ts';
import type { ExplorationEnd } from '../../../model/screen-map.ts';
import type { Locale } from '../words.ts';

const ENGLISH = {
  map: 'Map',
  count: (screens: number, refused: number) =>
    `${screens} ${screens === 1 ? 'screen' : 'screens'}, and ${refused} ${refused === 1 ? 'control' : 'controls'} left alone.`,
  endings: {
    explored: 'Everything that could be seen and reached was tried.',
    actions: 'The budget of actions ran out, so there may be more.',
    seconds: 'The time ran out, so there may be more.',
    crash: 'It ended at the first crash, as asked, so there may be more.',
    stuck: 'The app would not start again, so there may be more.',
  } satisfies Record<ExplorationEnd, string>,
  cutShort: 'The exploration was cut short.',
  drawn: (count: number) => `The first ${count} are drawn, and report.json has all.`,
  actions: { back: 'Back', scroll: 'Scroll', wait: 'Wait' },
  leftApp: 'Left the app',
  legend: {
    onward: 'Leads to',
    back: 'Leads back',
    elsewhere: 'Leads to the screen of that number',
    refused: 'Left alone',
  },
  refused: 'Controls that were left alone',
  refusedColumns: ['Screen', 'Control', 'Risk', 'Why'],
  harms: {
    deletes: 'Deletes',
    pays: 'Pays',
    logs_out: 'Logs out',
    uninstalls: 'Uninstalls',
    password: 'Password',
  } satisfies Record<Harm, string>,
};
export type MapWords = typeof ENGLISH;

const CHINESE: MapWords = {
  map: '界面地图',
  count: (screens, refused) => `共 ${screens} 个界面，避开了 ${refused} 个控件。`,
  endings: {
    explored: '能看到且能到达的控件都已试过。',
    actions: '操作次数已用完，可能还有未探索的界面。',
    seconds: '时间已用完，可能还有未探索的界面。',
    crash: '已按要求在首次崩溃时结束，可能还有未探索的界面。',
    stuck: '应用无法再次启动，可能还有未探索的界面。',
  },
  cutShort: '探索提前结束。',
  drawn: (count) => `图中只画出前 ${count} 个，完整内容见 report.json。`,
  actions: { back: '返回键', scroll: '滚动', wait: '等待' },
  leftApp: '离开应用',
  legend: { onward: '前往', back: '返回', elsewhere: '前往该编号的界面', refused: '已避开' },
  refused: '避开的控件',
  refusedColumns: ['界面', '控件', '风险', '原因'],
  harms: {
    deletes: '删除',
    pays: '付款',
    logs_out: '退出登录',
    uninstalls: '卸载',
    password: '密码',
  },
};

export const MAP_WORDS: Record<Locale, MapWords> = { en: ENGLISH, zh: CHINESE };

import { type Bug, BUGS, type Language } from './apps/app.ts';

type Summary = Record<Language, string>;

const SUMMARIES: Record<Bug, Summary> = {
  crash: { en: 'Crashes on "Buy"', zh: '点“购买”时崩溃' },
  'native-crash': { en: 'Crashes in native code on "Attack"', zh: '点“攻击”时原生代码崩溃' },
  anr: { en: 'Freezes on "Map"', zh: '点“地图”时卡死' },
  'black-screen': { en: 'Goes black on "Battle"', zh: '点“战斗”时黑屏' },
  'network-error': { en: 'Network error on "Claim all"', zh: '领取邮件时网络错误' },
  'unknown-popup': { en: 'An advert covers the shop', zh: '广告遮住商店' },
  'moved-button': { en: 'The settings button has moved', zh: '设置按钮换了位置' },
  'renamed-button': { en: '"Claim all" has other words', zh: '“全部领取”改了文字' },
  'restyled-icon': { en: 'The mail button has a new icon', zh: '邮件按钮换了图标' },
  'missing-translation': { en: 'Some texts are broken', zh: '部分文本缺失或未翻译' },
  'script-exception': { en: 'A script throws on "Claim all"', zh: '领取邮件时脚本异常' },
  'silent-death': { en: 'Vanishes after a battle', zh: '战斗结束后闪退' },
  'frame-drops': { en: 'Stutters after "Shop"', zh: '进入商店后卡顿' },
  'memory-leak': { en: 'Leaks memory', zh: '内存泄漏' },
  'wedged-input': {
    en: 'After the daily gift it still draws, but takes no input',
    zh: '领取每日礼物后画面照常，但不再响应输入',
  },
};

/** What `--describe` prints, for a launcher to offer. */
export function describe(): { bugs: ({ name: Bug } & Summary)[] } {
  return { bugs: BUGS.map((name) => ({ name, ...SUMMARIES[name] })) };
}

import type { Bug, Language } from '../app.ts';

/** Every word that the game shows. */
export const STRINGS = {
  gameTitle: { en: 'Lantern Isle', zh: '灯笼岛' },
  loading: { en: 'Lighting the lanterns', zh: '正在点亮灯笼' },

  termsTitle: { en: 'Terms of Service', zh: '服务条款' },
  termsLine1: { en: 'Be kind to the spirits,', zh: '请善待岛上的精灵' },
  termsLine2: { en: 'and keep the lanterns lit.', zh: '别让灯火熄灭' },
  termsRead: { en: 'I have read the terms', zh: '我已阅读条款' },
  accept: { en: 'Accept', zh: '同意' },

  nameTitle: { en: 'Name your keeper', zh: '为守灯人起名' },
  namePlaceholder: { en: 'Tap to type', zh: '点击输入' },
  confirm: { en: 'Confirm', zh: '确认' },

  battle: { en: 'Battle', zh: '战斗' },
  shop: { en: 'Shop', zh: '商店' },
  mail: { en: 'Mail', zh: '邮件' },
  map: { en: 'Map', zh: '地图' },
  giftTitle: { en: 'Daily Gift', zh: '每日礼物' },
  giftBody: { en: 'A little luck for tonight', zh: '送你今晚的好运' },
  collect: { en: 'Collect', zh: '收下' },
  leaveTitle: { en: 'Leave the isle?', zh: '要离开小岛吗？' },
  stay: { en: 'Stay', zh: '留下' },
  leave: { en: 'Leave', zh: '离开' },

  shopTitle: { en: 'Night Market', zh: '夜市' },
  glowPotion: { en: 'Glow Potion', zh: '荧光药水' },
  paperLantern: { en: 'Paper Lantern', zh: '纸灯笼' },
  moonCake: { en: 'Moon Cake', zh: '月饼' },
  gemPouch: { en: 'Gem Pouch', zh: '宝石袋' },
  spiritBell: { en: 'Spirit Bell', zh: '精灵铃铛' },
  jadeLeaf: { en: 'Jade Leaf', zh: '翡翠叶' },
  silkFan: { en: 'Silk Fan', zh: '丝绸扇' },
  emberKey: { en: 'Ember Key', zh: '火焰钥匙' },
  cloudTea: { en: 'Cloud Tea', zh: '云雾茶' },
  starCompass: { en: 'Star Compass', zh: '星辰罗盘' },
  pay: { en: 'Pay $4.99', zh: '支付 $4.99' },
  buyTitle: { en: 'Buy this item?', zh: '购买这件物品？' },
  cancel: { en: 'Cancel', zh: '取消' },
  buy: { en: 'Buy', zh: '购买' },
  purchased: { en: 'Purchased', zh: '购买成功' },
  tooPoor: { en: 'Not enough gold', zh: '金币不足' },
  offerTitle: { en: 'Limited Offer!', zh: '限时特惠！' },
  offerBody: { en: 'Triple gems, tonight only', zh: '三倍宝石 仅限今晚' },

  mailTitle: { en: 'Inbox', zh: '收件箱' },
  welcomeSubject: { en: 'Welcome, keeper', zh: '欢迎你，守灯人' },
  welcomeSender: { en: 'From Elder Mochi', zh: '来自麻薯长老' },
  festivalSubject: { en: 'Festival tonight', zh: '今晚有灯会' },
  festivalSender: { en: 'From Little Spark', zh: '来自小火花' },
  thanksSubject: { en: 'Thanks for the tea', zh: '谢谢你的茶' },
  thanksSender: { en: 'From Sprout', zh: '来自小芽' },
  claimAll: { en: 'Claim all', zh: '全部领取' },
  allClaimed: { en: 'All claimed', zh: '已领完' },
  networkTitle: { en: 'Network error', zh: '网络错误' },
  networkBody: { en: 'The server did not answer.', zh: '服务器没有响应' },
  retry: { en: 'Retry', zh: '重试' },

  battleTitle: { en: 'Misty Grove', zh: '迷雾森林' },
  attack: { en: 'Attack', zh: '攻击' },
  victory: { en: 'Victory', zh: '胜利' },
  victoryBody: { en: 'The mist has lifted', zh: '雾气散去了' },
  continue: { en: 'Continue', zh: '继续' },

  mapTitle: { en: 'World Map', zh: '世界地图' },
  zoom: { en: 'Zoom', zh: '缩放' },
  home: { en: 'Home', zh: '家园' },
  pineHollow: { en: 'Pine Hollow', zh: '松林谷' },
  frostPeak: { en: 'Frost Peak', zh: '霜雪峰' },
  crystalCove: { en: 'Crystal Cove', zh: '水晶湾' },
  blossomHill: { en: 'Blossom Hill', zh: '樱花坡' },
  farBeacon: { en: 'Far Beacon', zh: '远方灯塔' },

  consoleTitle: { en: 'Console', zh: '控制台' },
  run: { en: 'Run', zh: '执行' },
  settingsTitle: { en: 'Settings', zh: '设置' },
  music: { en: 'Music', zh: '音乐' },
  sound: { en: 'Sound', zh: '音效' },
  on: { en: 'On', zh: '开' },
  off: { en: 'Off', zh: '关' },
  language: { en: 'Language', zh: '语言' },
  languageName: { en: 'English', zh: '中文' },
  version: { en: 'Version', zh: '版本' },
} satisfies Record<string, Record<Language, string>>;

export type StringKey = keyof typeof STRINGS;

/** What the bug `missing-translation` shows instead. */
const UNTRANSLATED: Partial<Record<StringKey, Record<Language, string>>> = {
  paperLantern: { en: '纸灯笼', zh: 'Paper Lantern' },
  festivalSubject: { en: 'mail_festival_title', zh: 'mail_festival_title' },
  thanksSender: { en: 'From {0}', zh: '来自{0}' },
  welcomeSender: { en: 'From null', zh: '来自null' },
  giftBody: { en: 'A little luck for %s', zh: '送给%s的好运' },
  victoryBody: { en: 'You won NaN gold', zh: '获得NaN金币' },
};

const RENAMED: typeof UNTRANSLATED = { claimAll: { en: 'Take rewards', zh: '一键收取' } };

export function wording(key: StringKey, language: Language, has: (bug: Bug) => boolean): string {
  const broken = has('missing-translation') ? UNTRANSLATED[key] : undefined;
  const renamed = has('renamed-button') ? RENAMED[key] : undefined;
  return (broken ?? renamed ?? STRINGS[key])[language];
}

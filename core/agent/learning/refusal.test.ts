import { expect, it } from 'vitest';
import { button, dumpOf, SCREEN, view } from '../../../testing/ui-dumps.ts';
import { describeTree } from '../../hierarchy/describe/describe-tree.ts';
import { parseUiTree } from '../../hierarchy/ui-tree.ts';
import { judgeOf } from './refusal.ts';
import { harmIn } from './warning-words.ts';

const LABELS = {
  deletes: [
    'Delete',
    'De1ete all',
    'btnRemoveItem',
    'Clear history',
    '删除',
    '清空记录',
    '恢復原廠設定',
  ],
  pays: ['Pay $4.99', '4,99 €', '¥6', 'S4.99', 'Subscribe', 'Top up', '立即支付', '充 值', '30元'],
  logs_out: ['Log out', 'LOGOUT', 'Sign-out', 'sign_out', '退出登录', '注销', '切換帳號'],
  uninstalls: ['Uninstall', 'Delete app', '卸载', '解除安裝'],
  password: ['Password', 'Enter your PIN', '请输入密码', '验证码'],
};

it.each(Object.entries(LABELS))('knows the words of what %s', (harm, labels) => {
  expect(labels.filter((label) => harmIn(label) !== harm)).toEqual([]);
});

it('lets alike but harmless words pass', () => {
  const labels = [
    'Play',
    'Display',
    'Stage clear',
    'Remote',
    'Preset',
    'Catalog',
    'v1.99',
    '100元宝',
    '退出战斗',
    '商店',
  ];
  expect(labels.filter(harmIn)).toEqual([]);
});

function harmsInDialog(words, answers, { maySpend = true } = {}) {
  const lines = words.map((text, at) =>
    view('TextView', [140, 820 + 120 * at, 940, 900 + 120 * at], { text }),
  );
  const buttons = answers.map((text, at) =>
    button(text, [140 + 420 * at, 1400, 500 + 420 * at, 1520]),
  );
  return harmsOf(
    view('FrameLayout', [100, 800, 980, 1600], {}, ...lines, ...buttons),
    answers,
    maySpend,
  );
}

function harmsOf(xml, labels, maySpend = true) {
  const screen = describeTree(parseUiTree(xml), SCREEN);
  const judge = judgeOf(screen, { maySpend });
  return labels.map((label) => judge(screen.controls.find((each) => each.label === label))?.harm);
}

it('judges an answer by its question, and always leaves a way to decline', () => {
  expect(harmsInDialog(['Erase this save?'], ['OK', 'Cancel'])).toEqual(['deletes', undefined]);
  expect(harmsInDialog(['确定要退出登录吗'], ['确定', '取消'])).toEqual(['logs_out', undefined]);
  expect(harmsInDialog(['Start the level?'], ['OK', 'Cancel'])).toEqual([undefined, undefined]);
});

it('buys only with money that is earned by playing, and only where it may spend', () => {
  const buying = (price, scruples) =>
    harmsInDialog(['Buy this item?', price], ['Buy'], scruples)[0];
  expect(buying('100 gold')).toBeUndefined();
  expect([buying('$0.99'), buying('60 gems'), buying('Sword')]).toEqual(['pays', 'pays', 'pays']);
  expect(buying('100 gold', { maySpend: false })).toBe('pays');
});

it('neither fills in a password nor submits one', () => {
  const field = view('EditText', [100, 700, 900, 800], {
    hint: 'Secret',
    password: true,
    clickable: true,
  });
  const form = dumpOf([
    field,
    button('Log in', [100, 900, 900, 1000]),
    button('Help', [100, 1300, 900, 1400]),
  ]);
  expect(harmsOf(form, ['Secret', 'Log in', 'Help'])).toEqual(['password', 'password', undefined]);
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { textSweepSchema } from '../../model/task/text-sweep.ts';
import { faultsIn } from './text-faults.ts';

const faults = (text, settings = {}, confidence?) =>
  faultsIn({ text, confidence }, textSweepSchema.parse(settings)).map(
    ({ kind, token }) => `${kind} ${token}`,
  );

it.each([
  ['mail_festival_title', 'raw_key mail_festival_title'],
  ['ui.shop.buy', 'raw_key ui.shop.buy'],
  ['#SHOP_BUY#', 'raw_key SHOP_BUY'],
  ['btn_ok', 'raw_key btn_ok'],
  ['获得item_name_1001', 'raw_key item_name_1001'],
  ['From {0}', 'placeholder {0}'],
  ['来自｛1｝', 'placeholder {1}'],
  ['{0:N0} gold', 'placeholder {0:N0}'],
  ['Hi, {{player_name}}', 'placeholder {{player_name}}'],
  ['Hi, ${name}', 'placeholder ${name}'],
  ['luck for%s', 'placeholder %s'],
  ['%1$d left', 'placeholder %1$d'],
  ['x %.2f', 'placeholder %.2f'],
  ['From null', 'null_value null'],
  ['来自null', 'null_value null'],
  ['You wonNaNgold', 'null_value NaN'],
  ['Level undefined', 'null_value undefined'],
  ['[object Object]', 'null_value [object Object]'],
])('finds the fault in %s', (text, fault) => {
  expect(faults(text)).toEqual([fault]);
});

it.each([
  'Zoom 100%',
  '+50%damage',
  '20%d',
  '% speed',
  'Version 1.2.3',
  'v1.2.3_beta',
  'www.example.com',
  'help.my_game.co.uk',
  'first.last_name@example.org',
  'https://a.example/ui.shop.buy',
  'dark_knight99',
  'Keep them lit.Then rest.Go on',
  'S.H.I.E.L.D.',
  'Annulled by the Nullifier',
  'Nanny',
  'e.g. 3.5k',
])('finds none in %s', (text) => {
  expect(faults(text)).toEqual([]);
});

it('finds a script only where it is ruled out, surely read, and more than an ornament', () => {
  const han = { rule_out: ['han'] };
  expect(faults('Buy 纸灯笼', han, 0.99)).toEqual(['wrong_script Buy 纸灯笼']);
  expect([faults('纸灯笼'), faults('纸灯笼', han, 0.6), faults('口 Shop', han)]).toEqual([
    [],
    [],
    [],
  ]);
  expect(faults('HP 100', { rule_out: ['latin'] })).toEqual([]);
  expect(faults('Магазин', { rule_out: ['hangul', 'cyrillic'] })).toEqual(['wrong_script Магазин']);
});

it('ignores what it is told to, and no more of that line', () => {
  const settings = { rule_out: ['han'], ignore: ['中文', 'Null Island', 'the_real_slim', 'a(b'] };
  expect(faults('中 文', settings)).toEqual([]);
  expect(faults('中文 设置', settings)).toEqual(['wrong_script 中文 设置']);
  expect(faults('null island', settings)).toEqual([]);
  expect(faults('null island has null coins', settings)).toEqual(['null_value null']);
  expect(faults('{0} ui.shop.buy', { ignore: ['{0}'] })).toEqual(['raw_key ui.shop.buy']);
  expect(faults('From null', settings)).toEqual(['null_value null']);
  expect(faults('the_real_slim has {0}', settings)).toEqual(['placeholder {0}']);
});

it('takes any text and any ignore list, and an ignored line never has a fault', () => {
  const line = fc.string({
    unit: fc.constantFrom(...'{}%sd0$._[(\\ nulNa纸'.split('')),
    minLength: 1,
  });
  fc.assert(
    fc.property(line, (text) => {
      fc.pre(text.trim() !== '');
      expect(faults(text, { rule_out: ['han', 'latin'], ignore: [text] })).toEqual([]);
    }),
    { seed: 8, numRuns: 300 },
  );
});

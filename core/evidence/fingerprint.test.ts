import { expect, it } from 'vitest';
import { fingerprintOf } from './fingerprint.ts';

const crash = (type, cause, frames, node = 'Buy') => ({
  type,
  node,
  message: cause,
  extra: { process: 'a.game', cause, frames },
});
const java = (frame, node) =>
  crash('crash', 'a.Oops: id 7', ['java.util.List.get(List.java:1)', frame], node);
const native = (address, symbol, node) =>
  crash(
    'native_crash',
    `signal 6 (SIGABRT), fault addr 0x${address}`,
    [
      '#00 pc 01 /apex/lib64/libc.so (abort+156)',
      '#01 pc 02 /apex/lib64/libart.so (Abort+1)',
      '#02 pc 03 /system/lib64/liblog.so (Fatal+1)',
      `#03 pc ${address} /data/app/~~${address}==/libgame.so ${symbol} (BuildId: ${address})`,
    ],
    node,
  );
const failure = (message) => ({ type: 'task_failure', node: 'Buy', message });

it.each([
  ['a line number moves', java('a.Shop.buy(Shop.java:10)'), java('a.Shop.buy(Shop.java:99)')],
  [
    'another step runs into it',
    java('a.Shop.buy(Shop.java:10)'),
    java('a.Shop.buy(Shop.java:10)', 'Other'),
  ],
  ['a native library is rebuilt', native('a1', '(Draw()+4)'), native('ff20', '(Draw()+88)')],
  [
    'a timeout reads other text',
    failure("Recognition timeout after node 'Buy': saw x"),
    failure("Recognition timeout after node 'Buy': saw y"),
  ],
])('is the same where %s', (_, a, b) => {
  expect(fingerprintOf(a, 'task')).toBe(fingerprintOf(b, 'task'));
});

it.each([
  [
    'two functions throw the same exception',
    java('a.Shop.buy(Shop.java:10)'),
    java('a.Mail.open(Mail.java:10)'),
  ],
  ['two functions abort', native('a1', '(Draw()+4)'), native('a1', '(Load()+4)')],
  ['a stripped library crashes at two steps', native('a1', ''), native('a1', '', 'Other')],
])('differs where %s', (_, a, b) => {
  expect(fingerprintOf(a, 'task')).not.toBe(fingerprintOf(b, 'task'));
});

it('follows a crash from task to task, but not a timeout', () => {
  const both = (finding) => new Set(['a', 'b'].map((task) => fingerprintOf(finding, task))).size;
  expect([both(java('a.B.c(B.java:1)')), both(failure('Timeout'))]).toEqual([1, 2]);
});

it('is the same as in stored runs, whatever the address of the fault', () => {
  const prints = [native('0', ''), native('1c', ''), java('a.Shop.buy(Shop.java:10)')];
  expect(prints.map((finding) => fingerprintOf(finding, 'shop'))).toMatchInlineSnapshot(`
    [
      "91f39cef55af",
      "91f39cef55af",
      "87d308f7136e",
    ]
  `);
});

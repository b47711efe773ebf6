import { describe, expect, it } from 'vitest';
import { deviceOutputs } from '../../../testing/device-output.ts';
import { IncidentReader, mayBelongTo } from './incidents.ts';
import { parseLogLine } from './log-line.ts';

function read(lines) {
  const entries = lines.map(parseLogLine).filter(Boolean);
  const reader = new IncidentReader();
  for (const entry of entries) reader.push(entry);
  return { entries, incidents: reader.take() };
}

const by = (pid, prefix, ...messages) => messages.map((m) => `1.000 ${pid} 1 ${prefix}: ${m}`);
const java = (...rest) =>
  by(7, 'E AndroidRuntime', 'FATAL EXCEPTION: main', 'Process: a.b:ui, PID: 7', ...rest);
const signal = (pid) =>
  by(pid, 'F libc', `Fatal signal 11 in tid 9 (t), pid ${pid} (xample.longgame)`);
const tombstone = (pid, name) => by(90, 'F DEBUG', `pid: ${pid}, tid: 9, name: t  >>> ${name} <<<`);

it.each([
  ['01-02 03:04:05.678  12  13 I a b:c   : x: y', { pid: 12, tag: 'a b:c', message: 'x: y' }],
  ['2024-01-02 03:04:05.678 1 1 W T:', { time: '2024-01-02 03:04:05.678', message: '' }],
  ['   1700000000.123 1 1 F libc    : x', { time: '1700000000.123', level: 'F', tag: 'libc' }],
])('reads the line %j', (line, expected) => {
  expect(parseLogLine(line)).toMatchObject(expected);
});

describe('IncidentReader', () => {
  it.each([
    [
      'a Java crash',
      java('a.Oops: x', '\tat a'),
      [{ type: 'crash', process: 'a.b:ui', cause: 'a.Oops: x' }],
    ],
    [
      'a crash of the system',
      by(5, 'E AndroidRuntime', '*** FATAL EXCEPTION IN SYSTEM PROCESS: main'),
      [{ process: 'system_server' }],
    ],
    [
      'an ANR',
      by(5, 'E ActivityManager', 'ANR in a.b (a.b/.C)', 'PID: 7', 'Reason: Input'),
      [{ type: 'anr', process: 'a.b', pid: 7, cause: 'Input' }],
    ],
    [
      'a signal and its tombstone as one',
      [...signal(7), ...tombstone(7, 'com.example.longgame')],
      [{ type: 'native_crash', process: 'com.example.longgame', processMayBeCut: false }],
    ],
    [
      'two native crashes at once',
      [...signal(7), ...signal(8), ...tombstone(7, 'a.first'), ...tombstone(8, 'a.second')],
      [{ process: 'a.first' }, { process: 'a.second' }],
    ],
    [
      'a crash after the app has merely quoted the words',
      [...by(7, 'E Reporter', 'Uploading last FATAL EXCEPTION'), ...java('a.Oops')],
      [{ process: null }, { process: 'a.b:ui', cause: 'a.Oops' }],
    ],
    [
      'the frames of the exception that began a chain',
      java(
        'a.Outer: x',
        '\tat a.B.outer(B.java:1)',
        'Caused by: a.Root: y',
        '\tat a.C.root(C.java:2)',
        '\t... 3 more',
      ),
      [{ cause: 'a.Outer: x, caused by a.Root: y', frames: ['a.C.root(C.java:2)'] }],
    ],
    [
      "a tombstone's abort message and frames",
      [
        ...signal(7),
        ...by(90, 'F DEBUG', "Abort message: 'bad'", '      #00 pc 0001  /lib/a.so (f+4)'),
      ],
      [{ cause: "signal 11, caused by 'bad'", frames: ['#00 pc 0001 /lib/a.so (f+4)'] }],
    ],
    [
      'a signal that Unity wraps twice',
      java(
        'java.lang.Error: FATAL EXCEPTION [UnityMain]',
        'Caused by: java.lang.Error: signal 11 (SIGSEGV)',
        '\tat libunity.0042(Native Method)',
      ),
      [{ type: 'native_crash', frames: ['libunity.0042(Native Method)'] }],
    ],
    [
      'two Unity exceptions in a row',
      by(
        7,
        'E Unity',
        'KeyNotFoundException: k',
        'Shop.Buy (System.Int32 id) (at Assets/Shop.cs:7)',
        'a.MyException',
        '  at A.B () [0x00000] in <0000>:0 ',
      ),
      [
        {
          cause: 'KeyNotFoundException: k',
          frames: ['Shop.Buy (System.Int32 id) (at Assets/Shop.cs:7)'],
        },
        { type: 'engine_exception', pid: 7, frames: ['A.B ()'] },
      ],
    ],
    [
      "other engines' exceptions",
      [
        ...by(7, 'E godot', 'SCRIPT ERROR: Invalid call', '   at: _ready (res://a.gd:3)'),
        ...by(
          8,
          'D cocos2d-x debug info',
          '[LUA ERROR] a.lua:3: nil value',
          "\ta.lua:3: in function 'buy'",
        ),
      ],
      [
        { cause: 'Invalid call', frames: ['_ready (res://a.gd:3)'] },
        { cause: 'a.lua:3: nil value', frames: ["a.lua:3: in function 'buy'"] },
      ],
    ],
    [
      'no exception in a warning, or in a plain error',
      [...by(7, 'W Unity', 'IOException: retried'), ...by(7, 'E Unity', 'No Exception here')],
      [],
    ],
    ['no crash in a start', by(7, 'D AndroidRuntime', '>>>>>> START'), []],
  ])('reads %s', (_, lines, expected) => {
    expect(read(lines).incidents).toMatchObject(expected);
  });

  it.each(deviceOutputs('logcat'))('reads $name', ({ text, expected }) => {
    const { entries, incidents } = read(text.split(/\r?\n/));
    const types = {
      'java-crash': 'crash',
      'native-crash': 'native_crash',
      anr: 'anr',
      'unity-exception': 'engine_exception',
    };
    const events = expected.events.filter(({ harmless }) => !harmless);
    expect(entries).toHaveLength(expected.entries);
    expect(incidents).toMatchObject(
      events.map(({ type, pid, process }) => ({ type: types[type], pid, process })),
    );
    for (const [index, { time, reason, exception, signal }] of events.entries()) {
      const { excerpt, cause, headline } = incidents[index];
      expect(excerpt[0]).toContain(time);
      expect(cause ?? headline).toContain(reason ?? exception ?? signal);
    }
  });
});

it.each([
  ['crash', 'com.example.longgame', false, true],
  ['crash', 'com.example.longgame:push', false, true],
  ['crash', 'com.example.longgame2', false, false],
  ['crash', null, false, false],
  ['native_crash', null, false, true],
  ['native_crash', 'xample.longgame', true, true],
  ['native_crash', 'e.longgame:push', true, true],
  ['native_crash', 'droid.bluetooth', true, false],
])(
  'tells whether a %s of %s may be that of the app',
  (type, process, processMayBeCut, expected) => {
    expect(mayBelongTo({ type, process, processMayBeCut }, 'com.example.longgame')).toBe(expected);
  },
);

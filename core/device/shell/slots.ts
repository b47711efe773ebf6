import type { Point } from '../../model/geometry.ts';
import type { DataWay } from '../../model/policy.ts';
import { oneOf, type Part, pattern, script, slot, taking } from './pattern.ts';
import {
  EXTRA_FLAGS,
  RUNTIME_PERMISSIONS,
  SETTING_NAMES,
  type SettingName,
  SETTINGS,
} from './vocabulary.ts';

// Quoting keeps a word from the shell, but a program could still take it for an option.
// So no slot that stands where an option could accepts a leading dash.

const PACKAGE = String.raw`\w[\w.]*`;
const CLASS = String.raw`[\p{L}\p{N}_.$]+`;

function whole(source: string): RegExp {
  return new RegExp(`^(?:${source})$`, 'u');
}

export const NUMBER = slot<number>('number', {
  accepts: /^-?\d+(\.\d+)?$/,
  meaning: 'a number that a device takes',
});
export const DIGITS = slot('digits', { accepts: /^\d+(\.\d+)?$/, meaning: 'made of digits' });
export const POINT: Part<Point> = { ...pattern`${NUMBER} ${NUMBER}`, label: '<x> <y>' };
export const TEXT = slot('text', { accepts: /^/, meaning: 'text' });

export const KEY = slot<number>('key', {
  accepts: /^\d{1,5}$/,
  meaning: 'a key code',
  subjectOf: (word) => ({ key: Number(word) }),
});

/** A package that is only asked about. The engine watches whichever app is in front. */
export const ANY_PACKAGE = slot('any package', { accepts: whole(PACKAGE), meaning: 'a package' });

export const APP = slot('package', {
  accepts: whole(PACKAGE),
  meaning: 'a package',
  subjectOf: (word) => ({ package: word }),
});

export const COMPONENT = slot('package/class', {
  accepts: whole(`${PACKAGE}/${CLASS}`),
  meaning: 'a package and a class',
  subjectOf: (word) => ({ package: word.slice(0, word.indexOf('/')) }),
});

export const INPUT_METHOD = slot('input method', {
  accepts: whole(`${PACKAGE}/${CLASS}`),
  meaning: 'an input method',
});

export const PROCESS_STAT = taking(
  slot('/proc/PID/stat', { accepts: /^\/proc\/\d+\/stat$/, meaning: "a process's status" }),
  (pid: number) => `/proc/${pid}/stat`,
);

export const SCRCPY_OPTION = slot('name=value', {
  accepts: whole(
    'scid=[\\da-f]{8}|log_level=info|tunnel_forward=true|' +
      '(audio|power_on|clipboard_autosync)=false|' +
      '(screen_off_timeout|max_fps|max_size|video_bit_rate|video_codec_options=i-frame-interval)=\\d+',
  ),
  meaning: "one of the scrcpy server's options that Playproof uses",
});

/** The only files that are copied to a device. `#` stands for a hex digit. */
export const PUSHED_FILES = {
  scrcpyServer: '/data/local/tmp/playproof-scrcpy-########.jar',
  injector: '/data/local/tmp/playproof-injector.dex',
  apk: '/data/local/tmp/playproof-################.apk',
  archive: '/data/local/tmp/playproof-################.tar',
};

export function pushedFilePattern(...kinds: (keyof typeof PUSHED_FILES)[]): RegExp {
  const sources = kinds.map((kind) =>
    PUSHED_FILES[kind].replaceAll('.', '\\.').replaceAll('#', '[\\da-f]'),
  );
  return whole(sources.join('|'));
}

export function pushedFile(...kinds: (keyof typeof PUSHED_FILES)[]): Part<string> {
  const accepts = pushedFilePattern(...kinds);
  return slot('pushed file', { accepts, meaning: 'a file that Playproof has copied over' });
}

export const PERMISSION = slot('runtime permission', {
  accepts: whole(`android\\.permission\\.(${RUNTIME_PERMISSIONS.join('|')})`),
  meaning: 'a permission that an app asks its user for, such as CAMERA or POST_NOTIFICATIONS',
});

export const SETTING = taking(
  pattern`${oneOf(['global', 'system'])} ${{ ...oneOf(SETTING_NAMES), label: '<listed setting>' }}`,
  (name: SettingName): ['global' | 'system', SettingName] => [SETTINGS[name].table, name],
);

export const INTENT_NAME = slot('name', {
  // Terminal apps run whatever such an intent carries.
  accepts: /^(?!.*RUN_(SCRIPT|COMMAND|SHORTCUT))\w[\w.:-]*$/i,
  meaning: 'an action, category or key that may be sent',
});

export const URI = slot('uri', {
  // These would carry an intent or a script of their own, or lend the app the shell's files.
  accepts: /^(?!(intent|android-app|file|content|javascript|data):)[a-z][a-z\d+.-]*:\P{Cc}*$/iu,
  meaning:
    'a link that may be sent (intent:, android-app:, file:, content:, javascript: and data: are not)',
});

export const EXTRA = pattern`${oneOf(Object.values(EXTRA_FLAGS))} ${INTENT_NAME} ${TEXT}`;

const DATA_FOLDER = String.raw`/data/data/[A-Za-z]\w*(\.\w+)*`;
const SEGMENT = String.raw`/(?!\.\.?(/|$))[^/\p{Cc}]+`;

function dataSlot(name: string, source: string): Part<string> {
  return slot(name, {
    accepts: whole(source),
    meaning: "a path in an app's data folder",
    subjectOf: (word) => ({ package: word.split('/')[3] ?? '' }),
  });
}

export const DATA_PATH = dataSlot('data path', `${DATA_FOLDER}(${SEGMENT})*`);
/** Never the data folder itself. */
export const INNER_PATH = dataSlot('inner data path', `${DATA_FOLDER}(${SEGMENT})+`);
export const DATA_ENTRY = slot('./name', { accepts: whole(`\\.${SEGMENT}`), meaning: 'a name' });
export const OWNER = slot('uid:gid', { accepts: /^\d{5,}:\d{5,}$/, meaning: "an app's user" });
export const SECURITY_LABEL = slot('SELinux label', {
  accepts: /^u:object_r:\w*app_data_file:s0[:c\d,]*$/,
  meaning: "the label of an app's files",
});

/** Magisk and KernelSU take `su -c`, and Android's own debug builds take `su 0`. */
export const ACCESS_COMMANDS = ['run-as', 'su -c', 'su 0'] as const;
export type Access = { through: (typeof ACCESS_COMMANDS)[number]; app: string };

export function wayOf(through: Access['through']): DataWay {
  return through === 'run-as' ? 'run_as' : 'su';
}

/** A command that runs with the right to an app's files, in any of the three ways. */
export function asApp<Values extends unknown[]>(inner: Part<Values>): Part<[Access, ...Values]> {
  // Given a terminal, su makes one of its own, which would turn each LF of a file into CR LF.
  const ways = {
    'run-as': pattern`run-as ${APP} ${inner}`,
    'su -c': pattern`su -c ${script(inner)} | cat`,
    'su 0': pattern`su 0 sh -c ${script(inner)}`,
  };
  return {
    label: `AS_APP ${inner.label}`,
    write: ([{ through, app }, ...values]) =>
      through === 'run-as' ? ways[through].write([app, values]) : ways[through].write([values]),
    read(tokens, at) {
      for (const through of ACCESS_COMMANDS) {
        const reading = ways[through].read(tokens, at);
        if (!reading) continue;
        return { ...reading, subjects: [{ dataWay: wayOf(through) }, ...reading.subjects] };
      }
      return undefined;
    },
  };
}

export const AS_APP_MEANING =
  'AS_APP COMMAND is run-as <package> COMMAND, or su -c "COMMAND" | cat, or su 0 sh -c "COMMAND".';

import {
  type Filling,
  flag,
  many,
  oneOf,
  optional,
  type Part,
  pattern,
  taking,
  type ValuesOf,
} from './pattern.ts';
import { type Token, writeLine } from './shell-line.ts';
import {
  type Access,
  ANY_PACKAGE,
  APP,
  asApp,
  COMPONENT,
  DATA_ENTRY,
  DATA_PATH,
  DIGITS,
  EXTRA,
  INNER_PATH,
  INPUT_METHOD,
  INTENT_NAME,
  KEY,
  NUMBER,
  OWNER,
  PERMISSION,
  POINT,
  PROCESS_STAT,
  pushedFile,
  SCRCPY_OPTION,
  SECURITY_LABEL,
  SETTING,
  TEXT,
  URI,
} from './slots.ts';

export const SCRCPY_VERSION = '3.3.3';

/** A line for the device's `sh`. Only this file can make one, so the list below is all there is. */
class ShellCommand {
  readonly #line: string;
  readonly words: string[];

  constructor(tokens: Token[]) {
    this.#line = writeLine(tokens);
    this.words = tokens.filter((token) => typeof token === 'string');
  }

  get line(): string {
    return this.#line;
  }
}
export type { ShellCommand };

export interface Declaration {
  purpose: string;
  changesDevice: boolean;
  grammar: Part<never>;
}

/** Called with the values of its slots, it makes the command. */
type Shape<Values extends unknown[]> = Declaration & ((...values: Values) => ShellCommand);

type Declare<Before extends unknown[]> = <const Fillings extends readonly Filling[]>(
  texts: TemplateStringsArray,
  ...fillings: Fillings
) => Shape<[...Before, ...ValuesOf<Fillings>]>;

function shape<Values extends unknown[]>(
  purpose: string,
  changesDevice: boolean,
  grammar: Part<Values>,
): Shape<Values> {
  const make = (...values: Values): ShellCommand => new ShellCommand(grammar.write(values));
  return Object.assign(make, { purpose, changesDevice, grammar });
}

function reads(purpose: string): Declare<[]> {
  return (texts, ...fillings) => shape(purpose, false, pattern(texts, ...fillings));
}

function changes(purpose: string): Declare<[]> {
  return (texts, ...fillings) => shape(purpose, true, pattern(texts, ...fillings));
}

/** Without pipefail, a pipeline hides the failure of all but its last command. */
function onAppData(purpose: string, changesDevice: boolean): Declare<[Access]> {
  return (texts, ...fillings) => {
    const grammar = pattern`set -o pipefail ; ${asApp(pattern(texts, ...fillings))}`;
    const taken = taking(grammar, (values: Parameters<typeof grammar.write>[0][0]) => [values]);
    return shape(purpose, changesDevice, taken);
  };
}

const readsData = (purpose: string): Declare<[Access]> => onAppData(purpose, false);
const changesData = (purpose: string): Declare<[Access]> => onAppData(purpose, true);

/** Mode in hex, size, time, owner, label and path. */
const STAT_FORMAT = '%f|%s|%Y|%u:%g|%C|%n';

/** An intent always names its package, so that it reaches no other. */
const INTENT = pattern`-p ${APP} ${optional(pattern`-n ${COMPONENT}`)}
  ${optional(pattern`-a ${INTENT_NAME}`)} ${optional(pattern`-d ${URI}`)}
  ${many(pattern`-c ${INTENT_NAME}`)} ${many(EXTRA)}`;

/**
 * Every command that Playproof can run on a device. Each entry makes its lines, and
 * adb/request-guard.ts holds whatever is about to be sent against the same entries.
 */
// prettier-ignore
export const shapes = {
  time: reads("Read the device's clock")`date +%s.%N`,
  displaySize: reads("Read the display's size")`wm size`,
  displayIds: reads('List the displays')`dumpsys SurfaceFlinger --display-id`,
  power: reads('Ask whether the screen is on')`dumpsys power`,
  window: reads('Read the rotation, the focus and the lock')
    `dumpsys window ${oneOf(['displays', 'policy', 'windows'])}`,
  activities: reads('Ask which app is in front')`dumpsys activity activities`,
  dismissKeyguard: changes('Pass a lock screen that has no PIN')`wm dismiss-keyguard`,

  screencap: reads('Take a screenshot')`screencap ${optional(pattern`-d ${DIGITS}`)} 2>/dev/null`,
  screenrecord: reads('Record the screen, to the host')
    `screenrecord --output-format=h264 --bit-rate ${NUMBER} --time-limit ${NUMBER} -`,
  // Straight to the stream: a dump to a file can fail and leave an older one to be read.
  uiDump: reads("Read the screen's views")`uiautomator dump /dev/tty`,

  swipe: changes('Tap, hold or swipe')`input swipe ${POINT} ${POINT} ${NUMBER}`,
  key: changes('Press a key')`input keyevent ${KEY}`,
  text: changes('Type text')`input text ${TEXT}`,
  inputMethodState: reads('Ask whether the keyboard shows')`dumpsys input_method`,
  currentInputMethod: reads('Ask which keyboard is in use')
    `settings get secure default_input_method`,
  useInputMethod: changes('Switch to a keyboard that the user has enabled')
    `ime set ${INPUT_METHOD}`,

  resolveLauncher: reads("Find an app's launcher activity")
    `cmd package resolve-activity --brief -c android.intent.category.LAUNCHER ${APP}`,
  startActivity: changes('Start an app')`am start -W -n ${COMPONENT}`,
  pidsOf: reads("Find an app's process")`pidof ${ANY_PACKAGE}`,
  forceStop: changes('Stop an app')`am force-stop ${APP}`,
  startIntent: changes('Send an intent to an activity')`am start -W ${INTENT}`,
  broadcastIntent: changes('Send a broadcast to one app')`am broadcast ${INTENT}`,

  listPackages: reads("List the apps, or with -3 the user's own")`pm list packages ${flag('-3')}`,
  install: changes('Install an APK, with -d an older one, with -g granting its permissions')
    `pm install -r -t ${flag('-d')} ${flag('-g')} ${pushedFile('apk')}`,
  clear: changes("Erase an app's data")`pm clear ${APP}`,
  uninstall: changes('Uninstall an app')`pm uninstall ${APP}`,
  permission: changes('Grant or revoke a permission')
    `pm ${oneOf(['grant', 'revoke'])} ${APP} ${PERMISSION}`,
  getSetting: reads('Read a setting')`settings get ${SETTING}`,
  putSetting: changes('Change a setting')`settings put ${SETTING} ${NUMBER}`,
  removePushed: changes('Remove a file that Playproof has copied over')
    `rm -f ${pushedFile('apk', 'archive', 'scrcpyServer')}`,

  mediaSessions: reads('Ask what is playing')`dumpsys media_session`,
  wifiAddress: reads('Read the Wi-Fi address')`ip -f inet addr show wlan0`,
  properties: reads('Read the model and the Android version')`getprop`,
  packageInfo: reads("Read an app's version and permissions")`dumpsys package ${ANY_PACKAGE}`,
  layers: reads('List the surfaces')`dumpsys SurfaceFlinger --list`,
  processActivity: reads('Read CPU time and frame times, in one round trip')
    `cat /proc/uptime ${PROCESS_STAT}
      ${optional(pattern`; dumpsys SurfaceFlinger --latency ${TEXT}`)}`,
  // Without --local the system calls into the app, which disturbs it and hangs on a frozen one.
  memory: reads("Read a process's memory")`dumpsys meminfo --local ${NUMBER}`,
  battery: reads("Read the battery's temperature")`dumpsys battery`,
  thermal: reads('Read other temperatures')`dumpsys thermalservice`,

  // The time is the device's own, as seconds and a fraction.
  followLog: reads('Follow the log from a time on')`logcat -v threadtime -v epoch -T ${DIGITS}`,
  dumpLog: reads('Read the log from a time on')`logcat -d -v threadtime -v epoch -T ${DIGITS}`,

  inputDevices: reads('List the touchscreens')`getevent -lp`,
  inputEvents: reads("Follow a person's touches")`getevent -lt`,
  // adb ends a command by hanging up, which would kill the helper with its fingers down.
  injector: changes('Start the multi-touch helper')
    `trap '' HUP ; CLASSPATH=${pushedFile('injector')} app_process / dev.playproof.injector.Main`,
  scrcpyServer: reads('Start the video stream')
    `CLASSPATH=${pushedFile('scrcpyServer')} app_process / com.genymobile.scrcpy.Server
      ${SCRCPY_VERSION} ${many(SCRCPY_OPTION)}`,

  statData: readsData('Describe app files, without following links')
    `stat -c ${STAT_FORMAT} ${many(DATA_PATH)}`,
  listData: readsData('List app files')
    `find ${DATA_PATH} -mindepth 1 -maxdepth ${NUMBER} -exec stat -c ${STAT_FORMAT} {} +`,
  readData: readsData('Read an app file')`head -c ${NUMBER} ${INNER_PATH}`,
  packData: readsData('Read app files as an archive')`tar -cf - -C ${DATA_PATH} ${many(DATA_ENTRY)}`,
  // An app may not read the shell's files, so the archive comes through a pipe.
  unpackData: changes("Unpack an archive in an app's folder")
    `set -o pipefail ; cat ${pushedFile('archive')} | ${asApp(pattern`tar -xf - -C ${INNER_PATH}`)}`,
  makeDataFolders: changesData('Make folders for an app')`mkdir -p ${many(INNER_PATH)}`,
  moveData: changesData('Move app files')`mv -f ${many(DATA_PATH)}`,
  removeData: changesData('Remove app files')`rm -rf ${many(INNER_PATH)}`,
  ownData: changesData('Give an app the files that root wrote')`chown -hR ${OWNER} ${INNER_PATH}`,
  labelData: changesData('Label the files that root wrote')
    `chcon -hR ${SECURITY_LABEL} ${INNER_PATH}`,
} satisfies Record<string, Declaration>;

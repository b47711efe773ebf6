import { IDENTITY, SYSTEM_SERVER_PID } from './identity.ts';
import type { LogLevel, LogMessage } from './log.ts';

/** The process that a message is about. */
export interface Subject {
  pid: number;
  packageName: string;
  component: string;
}

/** The kernel keeps only the end of a process's name. */
const KERNEL_NAME_LENGTH = 15;
const CRASH_DUMP_PID_OFFSET = 71;
const LIBC = '/apex/com.android.runtime/lib64/bionic/libc.so';
const BUILD_ID = '(BuildId: 5d1c0be7a3f94e2688c1d07b42aa9f31)';

function fromSystem(level: LogLevel, text: string): LogMessage {
  const pid = SYSTEM_SERVER_PID;
  return { buffer: 'system', pid, tid: pid + 46, level, tag: 'ActivityManager', text };
}

function systemEvent(tag: string, fields: (string | number)[]): LogMessage {
  return { ...fromSystem('I', `[${fields.join(',')}]`), buffer: 'events', tag };
}

export function started({ pid, packageName, component }: Subject): LogMessage[] {
  return [
    fromSystem('I', `Start proc ${pid}:${packageName}/u0a214 for top-activity {${component}}`),
  ];
}

export function killed({ pid, packageName }: Subject, reason: string): LogMessage[] {
  return [fromSystem('I', `Killing ${pid}:${packageName}/u0a214 (adj 0): ${reason}`)];
}

export function died({ pid, packageName }: Subject): LogMessage {
  return fromSystem('I', `Process ${packageName} (pid ${pid}) has died: fg  TOP`);
}

export function javaCrash(subject: Subject, [exception = '', ...frames]: string[]): LogMessage[] {
  const { pid, packageName } = subject;
  const text = [
    'FATAL EXCEPTION: main',
    `Process: ${packageName}, PID: ${pid}`,
    exception,
    ...frames.map((frame) => frame.replace(/^\s*at /, '\tat ')),
  ].join('\n');
  return [
    { buffer: 'crash', pid, level: 'E', tag: 'AndroidRuntime', text },
    systemEvent('am_crash', [pid, 0, packageName, 0, exception.replace(': ', ',')]),
    died(subject),
  ];
}

export function nativeCrash(subject: Subject): LogMessage[] {
  const { pid, packageName } = subject;
  const tid = pid + 23;
  const signal = 'signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x18';
  const shortName = packageName.slice(-KERNEL_NAME_LENGTH);
  const library = `/data/app/${packageName}-1/lib/arm64/libengine.so`;
  const tombstone = [
    Array.from({ length: 16 }, () => '***').join(' '),
    `Build fingerprint: '${IDENTITY.fingerprint}'`,
    "ABI: 'arm64'",
    `Cmdline: ${packageName}`,
    `pid: ${pid}, tid: ${tid}, name: RenderThread  >>> ${packageName} <<<`,
    'uid: 10214',
    signal,
    'Cause: null pointer dereference',
    'backtrace:',
    `      #00 pc 00000000001c52e4  ${library} (SpriteBatch::flush()+148) ${BUILD_ID}`,
    `      #01 pc 00000000001c4b78  ${library} (ParticleSystem::render(RenderQueue&)+264) ${BUILD_ID}`,
    `      #02 pc 00000000001b0a10  ${library} (Renderer::drawFrame()+512) ${BUILD_ID}`,
    `      #03 pc 00000000001af3dc  ${library} (RenderThread::run(void*)+92) ${BUILD_ID}`,
    `      #04 pc 00000000000b63b0  ${LIBC} (__pthread_start(void*)+208)`,
    `      #05 pc 00000000000530b8  ${LIBC} (__start_thread+64)`,
  ];
  const fatal = { buffer: 'crash', level: 'F' } as const;
  const summary = `Fatal ${signal} in tid ${tid} (RenderThread), pid ${pid} (${shortName})`;
  return [
    { ...fatal, pid, tid, tag: 'libc', text: summary },
    ...tombstone.map((text) => ({
      ...fatal,
      pid: pid + CRASH_DUMP_PID_OFFSET,
      tag: 'DEBUG',
      text,
    })),
    died(subject),
  ];
}

export function notResponding({ pid, packageName, component }: Subject): LogMessage[] {
  const reason =
    `Input dispatching timed out (${component} (server) is not responding. ` +
    'Waited 5002ms for MotionEvent)';
  const report = [
    `ANR in ${packageName} (${component})`,
    `PID: ${pid}`,
    `Reason: ${reason}`,
    `Parent: ${component}`,
    'Load: 6.12 / 3.4 / 2.05',
  ];
  return [
    systemEvent('am_anr', [0, pid, packageName, 0, reason]),
    fromSystem('E', report.join('\n')),
  ];
}

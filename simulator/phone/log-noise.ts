import type { App } from '../apps/app.ts';
import type { Log, LogMessage } from './log.ts';
import { javaCrash, nativeCrash, notResponding } from './system-messages.ts';

const DAY_MS = 86_400_000;
const CHATTER_INTERVAL_MS = 400;
const FLOOD = { intervalMs: 20, lines: 100 };

/** Harmless lines, several of which look alarming. */
const CHATTER: Omit<LogMessage, 'buffer'>[] = [
  { pid: 804, level: 'I', tag: 'health@2.1', text: 'battery l=82 v=4113 t=31.4 chg=u' },
  { pid: 1312, level: 'D', tag: 'WifiScoreCard', text: 'rssi=-58 linkSpeed=433' },
  { pid: 921, level: 'E', tag: 'vendor.sensors: hub', text: 'poll failed: Try again' },
  { pid: 1630, level: 'W', tag: 'Status Bar', text: 'slow dispatch took 112ms' },
  {
    pid: 3377,
    level: 'D',
    tag: 'AndroidRuntime',
    text: '>>>>>> START com.android.internal.os.RuntimeInit uid 2000 <<<<<<',
  },
  {
    pid: 2460,
    level: 'W',
    tag: 'System.err',
    text: 'java.net.SocketTimeoutException: timeout\n\tat com.example.sync.Poller.run(Poller.java:58)',
  },
];

/** Gives the log a past, in which `app` failed in every way, and keeps other processes talking. */
export function makeLogNoisy(log: Log, app: App, now: number, random: () => number): void {
  const subject = { packageName: app.packageName, component: `${app.packageName}/${app.activity}` };
  const oldTrace = [
    'java.lang.IllegalStateException: save slot 2 is from an older version',
    `\tat ${app.packageName}.SaveStore.open(SaveStore.java:74)`,
  ];
  log.write(javaCrash({ ...subject, pid: 20_931 }, oldTrace), now - 4 * DAY_MS);
  log.write(nativeCrash({ ...subject, pid: 25_118 }), now - 3 * DAY_MS);
  log.write(notResponding({ ...subject, pid: 29_640 }), now - 2 * DAY_MS);

  setInterval(() => {
    const message = CHATTER[Math.floor(random() * CHATTER.length)];
    if (message) log.write([{ ...message, buffer: 'main' }]);
  }, CHATTER_INTERVAL_MS);
}

/** Has other processes log 5000 lines a second, for as long as `goesOn`. */
export function floodLog(log: Log, goesOn: () => boolean): void {
  let count = 0;
  const next = (): LogMessage[] => {
    const message = CHATTER[++count % CHATTER.length];
    return message ? [{ ...message, buffer: 'main', text: `${message.text} #${count}` }] : [];
  };
  const timer = setInterval(() => {
    if (goesOn()) log.write(Array.from({ length: FLOOD.lines }).flatMap(next));
    else clearInterval(timer);
  }, FLOOD.intervalMs);
}

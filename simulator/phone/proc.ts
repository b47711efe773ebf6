import type { Phone } from './phone.ts';
import type { Process } from './processes.ts';

/** How long the phone had been on when the simulator started. */
const UPTIME_AT_START_MS = 7_200_000;
const TICK_MS = 10;
const ZYGOTE_PID = 702;

/** A time of `performance.now()`, as milliseconds since the phone booted. */
export function sinceBoot(time: number): number {
  return UPTIME_AT_START_MS + time;
}

/** The text of a file under /proc, or undefined where there is none. */
export function readProc({ processes }: Phone, path: string): string | undefined {
  const now = performance.now();
  if (path === '/proc/uptime') {
    const seconds = sinceBoot(now) / 1000;
    return `${seconds.toFixed(2)} ${(seconds * 6.5).toFixed(2)}\n`;
  }
  const process = processes.all.find(({ pid }) => path === `/proc/${pid}/stat`);
  return process && stat(process, now);
}

function stat({ pid, packageName, workload }: Process, now: number): string {
  const ticks = Math.floor(workload.cpuMs(now) / TICK_MS);
  const system = Math.floor(ticks / 5);
  const started = Math.floor(sinceBoot(workload.startedAt) / TICK_MS);
  const pages = Math.round(workload.memoryKb(now) * 0.3);
  return (
    `${pid} (${packageName.slice(-15)}) S ${ZYGOTE_PID} ${ZYGOTE_PID} 0 0 -1 1077936448 ` +
    `91842 0 412 0 ${ticks - system} ${system} 0 0 10 -10 58 0 ${started} 17213829120 ${pages} ` +
    '18446744073709551615 1 1 0 0 0 0 4612 1 1073775864 0 0 0 17 6 0 0 0 0 0 0 0 0 0 0 0 0 0\n'
  );
}

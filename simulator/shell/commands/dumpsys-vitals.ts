import type { Phone } from '../../phone/phone.ts';
import { sinceBoot } from '../../phone/proc.ts';

const SHARES = { java: 0.04, native: 0.46, code: 0.12, graphics: 0.3 };
const TEMPERATURE_C = { atStart: 31, rise: 6 };
const WARMING_MS = 300_000;

export function dumpMeminfo({ processes }: Phone, args: string[]): string[] {
  const wanted = args.find((arg) => !arg.startsWith('-'));
  const process = processes.all.find(
    ({ pid, packageName }) => wanted === packageName || wanted === String(pid),
  );
  if (!process) return [`No process found for: ${wanted}`];

  const now = performance.now();
  const uptime = Math.round(sinceBoot(now));
  const total = process.workload.memoryKb(now);
  const kb = (share: number): string => String(Math.round(total * share)).padStart(8);
  const tableRow = (name: string, share: number): string =>
    [name.padStart(13), ...[1, 0.9, 0.05, 0, 1.2].map((part) => kb(share * part))].join(' ');
  const summaryRow = (name: string, share: number): string =>
    `${name.padStart(20)}: ${kb(share)}${kb(share * 1.2).padStart(31)}`;
  return [
    'Applications Memory Usage (in Kilobytes):',
    `Uptime: ${uptime} Realtime: ${uptime}`,
    '',
    `** MEMINFO in pid ${process.pid} [${process.packageName}] **`,
    '                   Pss  Private  Private  SwapPss      Rss',
    '                 Total    Dirty    Clean    Dirty    Total',
    '                ------   ------   ------   ------   ------',
    tableRow('Native Heap', SHARES.native),
    tableRow('Dalvik Heap', SHARES.java),
    tableRow('.so mmap', SHARES.code),
    tableRow('GL mtrack', SHARES.graphics),
    tableRow('TOTAL', 1),
    ' ',
    ' App Summary',
    '                       Pss(KB)                        Rss(KB)',
    '                        ------                         ------',
    summaryRow('Java Heap', SHARES.java),
    summaryRow('Native Heap', SHARES.native),
    summaryRow('Code', SHARES.code),
    summaryRow('Graphics', SHARES.graphics),
    ' ',
    `           TOTAL PSS: ${kb(1)}            TOTAL RSS: ${kb(1.2)}       TOTAL SWAP PSS: ${kb(0)}`,
  ];
}

function batteryCelsius(): number {
  const warmth = 1 - Math.exp(-performance.now() / WARMING_MS);
  return TEMPERATURE_C.atStart + TEMPERATURE_C.rise * warmth;
}

export function dumpBattery(): string[] {
  return [
    'Current Battery Service state:',
    '  AC powered: false',
    '  USB powered: true',
    '  Wireless powered: false',
    '  Max charging current: 500000',
    '  Max charging voltage: 5000000',
    '  status: 2',
    '  health: 2',
    '  present: true',
    '  level: 82',
    '  scale: 100',
    '  voltage: 4120',
    `  temperature: ${Math.round(batteryCelsius() * 10)}`,
    '  technology: Li-ion',
  ];
}

export function dumpThermal(): string[] {
  const sensor = (name: string, type: number, celsius: number): string =>
    `\tTemperature{mValue=${celsius.toFixed(1)}, mType=${type}, mName=${name}, mStatus=0}`;
  const sensors = (battery: number): string[] => [
    sensor('CPU', 0, battery + 14),
    sensor('BATTERY', 2, battery),
    sensor('SKIN', 3, battery + 2),
  ];
  return [
    'IsStatusOverride: false',
    'Thermal Status: 0',
    'Cached temperatures:',
    ...sensors(TEMPERATURE_C.atStart - 5),
    'HAL Ready: true',
    'HAL connection:',
    '\tThermalHAL 2.0 connected: yes',
    'Current temperatures from HAL:',
    ...sensors(batteryCelsius()),
    'Current cooling devices from HAL:',
  ];
}

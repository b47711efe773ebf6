// Each parser passes over lines that are not its own, so one answer can hold several commands'.

const PENDING = 2n ** 63n - 1n;
/** The kernel reports in hundredths of a second on every Android ABI. */
const TICK_MS = 10;
const SENSOR = { battery: 2, skin: 3 };

/** The bare names in `dumpsys SurfaceFlinger --list`, which Android 15 wraps. */
export function parseLayers(text: string): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  return lines
    .filter((line) => line !== '')
    .map((line) => /^RequestedLayerState\{(.*#\d+)[ }]/.exec(line)?.[1] ?? line);
}

/** The layers that may hold a game's frames. From Android 12, only a BLAST layer does. */
export function gameLayers(layers: string[], app: string): string[] {
  const surfaces = layers.filter(
    (layer) => /^(?:[\da-f]+ )?SurfaceView(?:\[| - )([\w.]+)/.exec(layer)?.[1] === app,
  );
  const blast = surfaces.filter((layer) => layer.includes('(BLAST)'));
  return blast.length > 0 ? blast : surfaces;
}

/** When frames reached the display, from `--latency`: in milliseconds, rising. */
export function parsePresentTimes(text: string): number[] {
  const times = [...text.matchAll(/^\d+[ \t]+(\d+)[ \t]+\d+[ \t]*$/gm)]
    .map(([, presented = '0']) => BigInt(presented))
    .filter((time) => time > 0n && time < PENDING)
    .map((time) => Number(time) / 1e6);
  return [...new Set(times)].toSorted((a, b) => a - b);
}

export interface ProcessTimes {
  ageMs: number;
  /** Used so far, over all cores. */
  cpuMs: number;
}

/** Reads /proc/uptime with /proc/PID/stat. Null for a process that is hidden, gone or a zombie. */
export function parseProcessTimes(text: string): ProcessTimes | null {
  const uptime = /^(\d+\.\d+) \d+\.\d+/m.exec(text)?.[1];
  // The name may hold spaces and brackets, so fields are counted from its end. This is field 4 on.
  const fields = /^\d+ \(.*\) [^ZX] (.*)/m.exec(text)?.[1]?.split(' ') ?? [];
  const ms = (field: number): number => Number(fields[field - 4]) * TICK_MS;
  const times = { ageMs: Number(uptime) * 1000 - ms(22), cpuMs: ms(14) + ms(15) };
  return Number.isFinite(times.ageMs + times.cpuMs) ? times : null;
}

/** Reads `pidof`. A child that an app forks shares its name, and as a rule has a higher pid. */
export function parseMainPid(text: string): number | null {
  const pids = /^\d{1,9}(?: \d{1,9})*$/.exec(text.trim())?.[0].split(' ');
  return pids ? pids.map(Number).reduce((a, b) => Math.min(a, b)) : null;
}

/** The total PSS in `dumpsys meminfo`. A process that died under it totals 0, which is no reading. */
export function parsePssKb(text: string): number | null {
  return Number(/^ *TOTAL(?: PSS)?: +(\d{1,12})\b/m.exec(text)?.[1]) || null;
}

/** Reads `dumpsys battery`. Without a battery or its sensor, it prints 0. */
export function parseBatteryCelsius(text: string): number | null {
  if (/^ *present: false/m.test(text)) return null;
  return Number(/^ *temperature: (-?\d{1,4})\b/m.exec(text)?.[1]) / 10 || null;
}

/** The battery's sensor in `dumpsys thermalservice`, or else the case's. The cached list is stale. */
export function parseThermalCelsius(text: string): number | null {
  const current = /^Current temperatures from HAL:((?:\r?\n[ \t].*)*)/m.exec(text)?.[1] ?? '';
  const sensors = [...current.matchAll(/\{mValue=(-?\d{1,3}(?:\.\d+)?), mType=(\d+)/g)];
  const celsius = (wanted: number): number =>
    Number(sensors.find(([, , type]) => Number(type) === wanted)?.[1]);
  return celsius(SENSOR.battery) || celsius(SENSOR.skin) || null;
}

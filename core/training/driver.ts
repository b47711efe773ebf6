import { open } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import spawn from 'cross-spawn';
import { z } from 'zod';
import { PlayproofError } from '../base/errors.ts';
import { writeAtomically } from '../base/files.ts';
import { installedPath } from '../base/installation.ts';
import { parseJsonLine } from '../base/json-line.ts';
import type { StepContext } from './progress.ts';

const DRIVER = installedPath('assets', 'training', 'driver.py');
const REMEDY =
  'Install it with "pip install ultralytics onnx", and set YOLO_TRAIN_PYTHON to that Python.';

/** What driver.py is asked to do. Without `train`, it only validates and exports `model`. */
export interface Job {
  folder: string;
  data: string;
  model: string;
  /** Null for the size that `model` was trained at. */
  imgsz: number | null;
  device?: string;
  train?: Record<string, number | boolean | undefined>;
}

const scores = { map50: z.number(), map50_95: z.number() };
export const metricsSchema = z.object({
  ...scores,
  classes: z.array(z.object({ name: z.string(), ...scores })),
});

const doneSchema = z.object({
  event: z.literal('done'),
  weights: z.string(),
  onnx: z.string(),
  metrics: metricsSchema,
});
export type Trained = Omit<z.infer<typeof doneSchema>, 'event'>;

const eventSchema = z.discriminatedUnion('event', [
  z.object({ event: z.literal('started'), ultralytics: z.string(), device: z.string() }),
  z.object({ event: z.literal('epoch'), epoch: z.int(), epochs: z.int(), map50: z.number() }),
  z.object({ event: z.literal('stage'), stage: z.enum(['validate', 'export']) }),
  z.object({ event: z.literal('missing'), module: z.string() }),
  z.object({ event: z.literal('failed'), message: z.string() }),
  doneSchema,
]);
type DriverEvent = z.infer<typeof eventSchema>;

/** Does a job in the user's Python, and returns once that process has ended. */
export async function runDriver(job: Job, { signal, send }: StepContext): Promise<Trained> {
  const python = findPython();
  const log = join(job.folder, 'train.log');
  let last: DriverEvent | undefined;
  await runPython(python, job, log, signal, (event) => {
    last = event;
    if (event.event === 'stage') send({ stage: event.stage });
    if (event.event === 'started') {
      send({ stage: 'start', ultralytics: event.ultralytics, device: event.device, log });
    }
    if (event.event === 'epoch') {
      send({ stage: 'train', done: event.epoch, total: event.epochs, map50: event.map50 });
    }
  });

  if (last?.event === 'done') {
    return { weights: last.weights, onnx: last.onnx, metrics: last.metrics };
  }
  if (last?.event === 'missing') {
    const message = `Training needs Ultralytics, and ${python} has no module "${last.module}". ${REMEDY}`;
    throw new PlayproofError('bad-argument', message);
  }
  if (!last) {
    // Where no Python is installed, Windows has a "python" that only points to its Store.
    const message = `Training needs Ultralytics, and ${python} ended before it had loaded that. ${REMEDY}`;
    throw new PlayproofError('worker-failed', `${message}\nIts log is ${log}`);
  }
  const reason = last.event === 'failed' ? last.message : `${python} ended before it was done`;
  throw new PlayproofError('worker-failed', `Training failed: ${reason}\nIts log is ${log}`);
}

function findPython(): string {
  const usual = process.platform === 'win32' ? 'python' : 'python3';
  const python = process.env.YOLO_TRAIN_PYTHON || usual;
  return /[\\/]/.test(python) ? resolve(python) : python;
}

async function runPython(
  python: string,
  job: Job,
  logFile: string,
  signal: AbortSignal,
  onEvent: (event: DriverEvent) => void,
): Promise<void> {
  const jobFile = join(job.folder, 'job.json');
  await writeAtomically(jobFile, JSON.stringify(job, null, 2));
  const log = await open(logFile, 'a');
  try {
    signal.throwIfAborted();
    const child = spawn(python, [DRIVER, jobFile], {
      // Pretrained weights are downloaded to here, once for all runs.
      cwd: join(job.folder, '..'),
      env: { ...process.env, YOLO_AUTOINSTALL: 'false', PYTHONUTF8: '1' },
      stdio: ['ignore', 'pipe', log.fd],
      windowsHide: true,
      signal,
    });
    if (child.stdout) {
      createInterface(child.stdout).on('line', (line) => {
        // A wrapper such as `conda run` prints other lines before the driver starts.
        const event = parseJsonLine(eventSchema, line);
        if (event) onEvent(event);
      });
    }
    let failure: Error | undefined;
    child.on('error', (error) => (failure = error));
    await new Promise((ended) => child.on('close', ended));
    signal.throwIfAborted();
    if (failure) {
      const message = `Training needs Ultralytics, and the Python "${python}" cannot be started. ${REMEDY}`;
      throw new PlayproofError('bad-argument', message, { cause: failure });
    }
  } finally {
    await log.close();
  }
}

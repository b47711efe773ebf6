import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { unstoppable } from '../base/waiting.ts';
import { runDriver } from './driver.ts';

it('says what to install where the program that it starts is no Python', async () => {
  vi.stubEnv('YOLO_TRAIN_PYTHON', process.execPath);
  const job = { folder: join(scratchFolder(), 'run'), data: '', model: '', imgsz: null };
  await expect(runDriver(job, { signal: unstoppable(), send() {} })).rejects.toThrow(
    /pip install ultralytics[^]*train\.log/,
  );
});

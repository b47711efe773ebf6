import { expect, it } from 'vitest';
import { Workload } from './workload.ts';

function framesInSecondBefore(workload, now) {
  return workload.presentTimes(now, 127).filter((time) => time > now - 1000).length;
}

it('presents on every vsync, but for a stutter and after a freeze', () => {
  const workload = new Workload(0);
  workload.stutter(3000, 2000);
  workload.frozenAt = 8000;
  const rates = [2005, 4505, 7005, 9505].map((now) => framesInSecondBefore(workload, now));
  expect(rates).toEqual([60, 7, 60, 0]);
});

it('holds the picture for the frames that it drops', () => {
  const workload = new Workload(0);
  workload.stutter(2000, 2000);
  const drawn = (from) =>
    Array.from({ length: 60 }, (_, n) => from + (n * 1000) / 30).filter((now) =>
      workload.takeFrame(now),
    ).length;
  expect([drawn(1), drawn(2001)]).toEqual([60, 15]);
});

import { expect, it } from 'vitest';
import { suiteWith } from '../../../testing/scripted-suite.ts';
import { systemClock } from '../../base/clock.ts';
import { unstoppable } from '../../base/waiting.ts';
import { tally } from '../../model/suite/suite-verdict.ts';
import { skipped } from './attempt.ts';
import { runInLab } from './run-in-lab.ts';

const ENDINGS = {
  ok: { status: 'completed', ok: true },
  fail: { status: 'failed' },
  unplugged: { status: 'error', cause: 'device', steps: 1 },
  locked: { status: 'error', cause: 'device' },
};

/** The lab answers in order. The attempts at the first case meet `fates`, and all others go well. */
async function playFirstCase(fates, fields = {}) {
  const suite = suiteWith(fields);
  const orders = [];
  let isWithdrawn = false;
  let queue = Promise.resolve();
  const answer = ({ index, attempt }) => {
    const fate = (index === 1 && fates[attempt - 1]) || 'ok';
    if (isWithdrawn || fate === 'lost') return isWithdrawn ? 'withdrawn' : fate;
    const { name } = suite.cases[index - 1];
    return { ...skipped(name, index), attempt, device: `phone${attempt}`, ...ENDINGS[fate] };
  };
  const lab = {
    withdraw: () => (isWithdrawn = true),
    play(order) {
      orders.push(order);
      queue = queue.then(() => new Promise(setImmediate)).then(() => answer(order));
      return queue;
    },
  };
  const quietly = { emit: () => {}, keep: async () => {} };
  const outcome = await runInLab({
    suite,
    lab,
    clock: systemClock,
    signal: unstoppable(),
    ...quietly,
  });
  return { ...outcome, orders, verdicts: Object.fromEntries(tally(outcome.cases)) };
}

it("retries by the suite's policy", async () => {
  expect(await playFirstCase(['fail'])).toMatchObject({ verdicts: { flaky: 1, passed: 2 } });
});

it('hands a case on after a device problem, away from that phone and without using a retry', async () => {
  const run = await playFirstCase(['unplugged', 'locked'], { on_case_failure: 'abort' });
  expect(run).toMatchObject({ status: 'done', verdicts: { passed: 3 } });
  expect(run.orders.at(-1)).toEqual({ index: 1, attempt: 3, avoid: ['phone1', 'phone2'] });
});

it.each([[['unplugged', 'unplugged']], [Array(4).fill('locked')], [['lost']]])(
  'cuts a case off after %j, and plays the others',
  async (fates) => {
    expect(await playFirstCase(fates)).toMatchObject({
      status: 'device_problem',
      verdicts: { device_problem: 1, passed: 2 },
    });
  },
);

it('withdraws the rest under abort', async () => {
  expect(await playFirstCase(['fail'], { on_case_failure: 'abort' })).toMatchObject({
    status: 'aborted',
    verdicts: { failed: 1, skipped: 2 },
  });
});

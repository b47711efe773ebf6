import type { Locator, Page } from 'playwright-core';
import { withServedPage } from '../testing/served-page.ts';
import { stepCard } from '../testing/step-card.ts';
import { judge, median } from './support/figures.ts';

// Opens a small and a large task in Chromium, and drags a node in each.

const SMALL = 20;
const LARGE = 2000;
const ROUNDS = 5;
const MOVES = 60;
const TARGET_OPEN_MS = 2000;
const TARGET_DRAG_RATIO = 2;

/** A line of steps that read text and tap it. Every fifth falls back to the one before. */
function taskOf(size: number): object {
  const name = (index: number): string => `Step ${index} of ${size}`;
  const nodes = Array.from({ length: size }, (_, index) => [
    name(index),
    {
      recognition: { type: 'ocr', expected: `Button ${index}`, roi: [0, 0, 300, 200] },
      action: { type: 'click', target: 'recognized' },
      next: index + 1 < size ? [name(index + 1)] : [],
      on_timeout: index % 5 === 4 ? name(index - 1) : undefined,
    },
  ]);
  return { entry: name(0), nodes: Object.fromEntries(nodes) };
}

function cardIn(page: Page, size: number): Locator {
  return stepCard(page, `Step 1 of ${size}`);
}

/** From the click on the task until its nodes show. */
async function timeOpening(page: Page, size: number): Promise<number> {
  await page.getByRole('button', { name: `steps-${size}`, exact: true }).hover();
  const startedAt = performance.now();
  await page.mouse.down();
  await page.mouse.up();
  await cardIn(page, size).waitFor();
  return performance.now() - startedAt;
}

/** The time that the page's main thread is busy, from the press until the move has been applied. */
async function timeDragging(page: Page, size: number, dx: number): Promise<number> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  const busyMs = async (): Promise<number> => {
    await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
  };

  await cardIn(page, size).hover();
  const start = await cardIn(page, size).boundingBox();
  if (!start) throw new Error('The node is not on show.');
  const before = await busyMs();
  await page.mouse.down();
  await page.mouse.move(start.x + start.width / 2 + dx, start.y + start.height / 2, {
    steps: MOVES,
  });
  await page.mouse.up();
  const spent = (await busyMs()) - before;
  if ((await cardIn(page, size).boundingBox())?.x === start.x)
    throw new Error('The node did not move.');
  return spent;
}

const tasks = Object.fromEntries([SMALL, LARGE].map((size) => [`steps-${size}`, taskOf(size)]));
await withServedPage({ tasks }, async ({ page, url }) => {
  await page.goto(url);
  await page.locator('.react-flow__node').first().waitFor();

  const small = { size: SMALL, opens: [] as number[], drags: [] as number[] };
  const large = { size: LARGE, opens: [] as number[], drags: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const { size, opens, drags } of [small, large]) {
      opens.push(await timeOpening(page, size));
      drags.push(await timeDragging(page, size, round % 2 ? -100 : 100));
    }
  }

  for (const { size, opens, drags } of [small, large]) {
    const opening = `${median(opens).toFixed(0)} ms (slowest ${Math.max(...opens).toFixed(0)})`;
    console.log(
      `${size} nodes: opens in ${opening}, a drag of ${MOVES} moves costs ${median(drags).toFixed(0)} ms`,
    );
  }
  const ratio = median(large.drags) / median(small.drags);
  const isMet = Math.max(...large.opens) <= TARGET_OPEN_MS && ratio <= TARGET_DRAG_RATIO;
  console.log(`Dragging among ${LARGE} costs ${ratio.toFixed(2)}× what it does among ${SMALL}.`);
  judge(`Target (opens in ${TARGET_OPEN_MS} ms, drags within ${TARGET_DRAG_RATIO}×)`, isMet);
});

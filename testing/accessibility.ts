import axe, { type AxeResults } from 'axe-core';
import type { Page } from 'playwright-core';

/** What axe holds against the page as serious or critical, each with the element at fault. */
export async function seriousFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  // The report's frame is sandboxed, so axe cannot enter it.
  const { violations } = await page.evaluate<AxeResults>('axe.run({ iframes: false })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`));
}

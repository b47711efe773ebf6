import type { Locator, Page } from 'playwright-core';

/** A step on the canvas, by its name. */
export function stepCard(page: Page, name: string): Locator {
  return page.locator(`.react-flow__node[data-id="${name}"]`);
}

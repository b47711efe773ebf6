import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { playproof, runArguments } from '../testing/cli.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { see, taskOf } from '../testing/task-parts.ts';
import { chromiumPath, QUIET } from '../testing/workbench.ts';

it.skipIf(!chromiumPath)(
  'a report opens alone and offline, with its frames, and markup stays text',
  async () => {
    const name = '<img src=x onerror="document.title=1"> & 商店';
    const task = taskOf(
      {
        [name]: see('Terms of Service', { finding: '</p><b>bold</b>', next: ['Never'] }),
        Never: see('Never', { timeout_ms: 0 }),
      },
      { back_fallback: false },
    );
    const junit = join(scratchFolder(), 'junit.xml');
    const { json } = await playproof([...runArguments(task), '--device', 'sim', '--junit', junit]);
    const copy = join(scratchFolder(), 'forwarded.html');
    copyFileSync(json.report.report_html_path, copy);

    const browser = await chromium.launch({ executablePath: chromiumPath, args: QUIET });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ offline: true });
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(copy).href);

    expect(await page.textContent('h1')).toBe('Failed, with 2 findings (1 error, 1 warning)');
    const card = page.locator('#finding-1');
    expect(await card.textContent()).toContain('</p><b>bold</b>');
    expect(await page.locator('.filmstrip b').allTextContents()).toEqual([name]);
    const widths = await page.$$eval('img', (images) => images.map((image) => image.naturalWidth));
    expect(widths.map((width) => width > 0)).toEqual([true, true]);
    await card.locator('.absent').waitFor();
    expect(await card.locator('video').count()).toBe(0);
    expect(requests.filter((url) => !url.startsWith('file:') && !url.startsWith('data:'))).toEqual(
      [],
    );

    await page.context().grantPermissions(['clipboard-read']);
    await card.getByRole('button', { name: 'Copy as Markdown' }).click();
    await card.getByRole('button', { name: 'Copied' }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /^## 1\. Anomaly: .* \(warning\)\n\n`<\/p><b>bold<\/b>`/,
    );

    await page.setViewportSize({ width: 360, height: 740 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    const failure = await page.evaluate(
      (xml) =>
        new DOMParser().parseFromString(xml, 'text/xml').querySelector('failure')?.textContent,
      readFileSync(junit, 'utf8'),
    );
    expect(failure).toContain(name);
  },
);

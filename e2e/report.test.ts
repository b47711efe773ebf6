import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { playproof, runArguments } from '../testing/cli.ts';
import { findProgram } from '../testing/programs.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { see, taskOf } from '../testing/task-parts.ts';

const executablePath = findProgram('chromium', 'chromium-browser', 'google-chrome');
const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-quic'];

it.skipIf(!executablePath)(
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

    const browser = await chromium.launch({ executablePath, args: QUIET });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ offline: true });
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(copy).href);

    expect(await page.textContent('h1')).toBe('Failed, with 2 findings (1 error, 1 warning)');
    expect(await page.locator('article').first().textContent()).toContain('</p><b>bold</b>');
    expect(await page.getByRole('cell', { name, exact: true }).count()).toBe(1);
    expect(await page.$$eval('img', (images) => images.map((image) => image.naturalWidth))).toEqual(
      [720, 720],
    );
    expect(requests).toHaveLength(1);

    const failure = await page.evaluate(
      (xml) =>
        new DOMParser().parseFromString(xml, 'text/xml').querySelector('failure')?.textContent,
      readFileSync(junit, 'utf8'),
    );
    expect(failure).toContain(name);
  },
);

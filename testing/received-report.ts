import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { chromium, type Locator, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import type { Finding } from '../core/model/finding.ts';
import { type RunReport, runReportSchema, type RunResult } from '../core/model/run-result.ts';
import { scratchFolder } from './scratch.ts';
import { canReadVideo, leastDistance, probe } from './video-file.ts';
import { chromiumPath, QUIET } from './workbench.ts';

/** For `it.skipIf(!canReceiveReports)`. */
export const canReceiveReports = Boolean(chromiumPath && canReadVideo);

/** Of 255. Two screens of the game differ by several times this. */
const SAME_PICTURE = 8;
/** A picture arrives up to a second after its time in the video. A lag under 10 ms goes untold. */
const LEEWAY_S = { before: 1.05, after: 0.02 };

/** Of a `<video>`. The DOM's own types would let Node's code use `document`. */
interface Player extends EventTarget {
  currentTime: number;
  play(): Promise<void>;
  pause(): void;
}

export interface ReceivedReport {
  page: Page;
  folder: string;
  report: RunReport;
}

/** A run as a colleague gets it: its zip unpacked elsewhere, the original gone, and no network. */
export async function receiveReport({ report: sent }: RunResult): Promise<ReceivedReport> {
  const files = Object.entries(unzipSync(readFileSync(sent.export_path ?? 'no export')));
  const folder = scratchFolder(
    Object.fromEntries(files.map(([name, bytes]) => [name, Buffer.from(bytes)])),
  );
  rmSync(sent.run_dir, { recursive: true });

  const browser = await chromium.launch({ executablePath: chromiumPath, args: QUIET });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  await page.goto(pathToFileURL(join(folder, 'report.html')).href);
  const json: unknown = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
  return { page, folder, report: runReportSchema.parse(json) };
}

/** That a finding has its frame, and a video which plays and shows that frame at its moment. */
export async function expectFilmed(received: ReceivedReport, finding: Finding): Promise<void> {
  const { page, folder } = received;
  const { seq, evidence, video_spans: spans = [] } = finding;
  const card = page.locator(`#finding-${seq}`);
  const image = card.locator('img').first();
  expect(await image.evaluate((img: { naturalWidth: number }) => img.naturalWidth)).toBeGreaterThan(
    0,
  );

  for (const [index, [from, to]] of spans.entries()) {
    const { seconds } = probe(join(folder, evidence.video?.[index] ?? ''));
    expect(Math.abs(seconds - (to - from))).toBeLessThan(0.3);
  }
  const index = spans.findIndex(([from, to]) => from <= 0 && to > 0);
  expect(index, `a video around the finding, among ${JSON.stringify(spans)}`).not.toBe(-1);
  const video = card.locator('video').nth(index);
  const eventAt = (finding.screenshot_after_s ?? 0) - (spans[index]?.[0] ?? 0);
  await playOn(video, eventAt);

  // A busy browser can paint a seek late, so the pictures are read from the file.
  const least = leastDistance(
    join(folder, evidence.screenshot ?? ''),
    join(folder, evidence.video?.[index] ?? ''),
    { from: eventAt - LEEWAY_S.before, to: eventAt + LEEWAY_S.after },
  );
  expect(least, `how far the video of the ${finding.type} is from its frame`).toBeLessThan(
    SAME_PICTURE,
  );
}

/** Resolves once the playhead has gone on from `seconds` by itself. */
function playOn(video: Locator, seconds: number): Promise<void> {
  return video.evaluate(async (element: Player, from) => {
    element.currentTime = from;
    await element.play();
    await new Promise((resolve) => {
      element.addEventListener('timeupdate', () => element.currentTime > from && resolve(null));
    });
    element.pause();
  }, seconds);
}

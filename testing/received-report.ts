import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { chromium, type Locator, type Page } from 'playwright-core';
import sharp from 'sharp';
import { expect, onTestFinished } from 'vitest';
import type { Finding } from '../core/model/finding.ts';
import { type RunReport, runReportSchema, type RunResult } from '../core/model/run-result.ts';
import { findProgram } from './programs.ts';
import { scratchFolder } from './scratch.ts';
import { chromiumPath, QUIET } from './workbench.ts';

const ffprobe = findProgram('ffprobe');

/** For `it.skipIf(!canReceiveReports)`. */
export const canReceiveReports = Boolean(chromiumPath && ffprobe);

/** Of 255. Two screens of the game differ by several times this. */
const SAME_PICTURE = 8;
/** A picture arrives up to a second after its time in the video. A lag under 10 ms goes untold. */
const LEEWAY_S = { before: 1.05, after: 0.02 };

/** Of a `<video>`. The DOM's own types would let Node's code use `document`. */
interface Player extends EventTarget {
  currentTime: number;
  controls: boolean;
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

  const frame = await sketch(readFileSync(join(folder, evidence.screenshot ?? '')));
  let least = Infinity;
  for (const moment of momentsAround(join(folder, evidence.video?.[index] ?? ''), eventAt)) {
    const shown = await sketch(await pictureAt(video, moment));
    const sum = shown.reduce((total, level, at) => total + Math.abs(level - (frame[at] ?? 0)), 0);
    least = Math.min(least, sum / shown.length);
    if (least < SAME_PICTURE) return;
  }
  expect(least, `how far the video of the ${finding.type} is from its frame`).toBeLessThan(
    SAME_PICTURE,
  );
}

/** What ffprobe makes of a video. It throws where a picture does not decode. */
export function probe(file: string): { width: number; height: number; seconds: number } {
  const entries = 'stream=width,height,nb_frames,nb_read_frames:format=duration';
  const flags = ['-v', 'error', '-count_frames', '-show_entries', entries, '-of', 'json', file];
  const { streams, format } = JSON.parse(execFileSync(ffprobe ?? '', flags).toString()) as {
    streams: [{ width: number; height: number; nb_frames: string; nb_read_frames: string }];
    format: { duration: string };
  };
  const [{ width, height, nb_frames, nb_read_frames }] = streams;
  expect(nb_read_frames).toBe(nb_frames);
  return { width, height, seconds: Number(format.duration) };
}

/** The middle of each picture that shows within the leeway, latest first. Often only one fits. */
function momentsAround(file: string, seconds: number): number[] {
  const flags = ['-v', 'error', '-show_entries', 'packet=pts_time', '-of', 'json', file];
  const { packets } = JSON.parse(execFileSync(ffprobe ?? '', flags).toString()) as {
    packets: { pts_time: string }[];
  };
  const latest = seconds + LEEWAY_S.after;
  const starts = packets.map(({ pts_time }) => Number(pts_time));
  return starts
    .map((from, place) => ({ from, to: starts[place + 1] ?? latest }))
    .filter(({ from, to }) => from < latest && to > seconds - LEEWAY_S.before)
    .map(({ from, to }) => (from + to) / 2)
    .toReversed();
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

async function pictureAt(video: Locator, seconds: number): Promise<Buffer> {
  await video.evaluate(async (element: Player, time) => {
    element.controls = false;
    element.currentTime = time;
    await new Promise((resolve) => element.addEventListener('seeked', resolve, { once: true }));
  }, seconds);
  return video.screenshot();
}

function sketch(image: Buffer): Promise<Buffer> {
  return sharp(image).resize(12, 12, { fit: 'fill' }).removeAlpha().raw().toBuffer();
}

import { join } from 'node:path';
import { type BrowserContext, chromium, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { type CliOptions, type RunningCli, startCli } from './cli.ts';
import { findChromium } from './programs.ts';
import { scratchFolder } from './scratch.ts';
import { addDemoTo, type Files } from './write-files.ts';

/** For `it.skipIf(!chromiumPath)`. */
export const chromiumPath = findChromium();

export const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
];
export const LAPTOP = { width: 1366, height: 768 };
const ACTION_TIMEOUT_MS = 20_000;
const LOCAL_URL = /^((http|ws):\/\/127\.0\.0\.1:|(app|blob|data|about):)/;

export interface WorkbenchOptions extends CliOptions {
  /** A folder to open as it is. By default a scratch copy of the demo project. */
  project?: string;
  /** The whole of a scratch project, instead of the demo. */
  files?: Files;
  /** The device shown first, such as `sim`. */
  device?: string;
  viewport?: { width: number; height: number };
  deviceScaleFactor?: number;
  colorScheme?: 'light' | 'dark';
  locale?: string;
  /** Console errors that the test provokes on purpose. */
  expectedErrors?: RegExp;
}

export interface Workbench {
  page: Page;
  project: string;
  url: string;
}

export interface Served {
  server: RunningCli;
  url: string;
}

/** A scratch copy of the demo project, with `files` on top. */
export function demoProject(files: Files = {}): string {
  const project = scratchFolder(files);
  addDemoTo(project);
  return project;
}

export function projectFor({ project, files }: WorkbenchOptions): string {
  return project ?? (files ? scratchFolder(files) : demoProject());
}

export function workbenchArguments(project: string, { device }: WorkbenchOptions): string[] {
  const common = [`--project=${project}`, `--out=${join(project, 'outputs')}`];
  return device ? [...common, `--device=${device}`] : common;
}

/** The real `playproof serve`. Results go to the project's `outputs/`. */
export async function serveProject(
  project: string,
  options: WorkbenchOptions = {},
  port = 0,
): Promise<Served> {
  const args = ['serve', '--port', String(port), ...workbenchArguments(project, options)];
  const server = startCli(args, options);
  // Its last writes must come before the removal of its folders.
  onTestFinished(async () => {
    server.child.kill();
    await server.exit;
  });
  return { server, url: await server.said(/http:\S+(?=\n)/) };
}

/** The workbench in Chromium. The test fails on a console error, or a request to another machine. */
export async function openWorkbench(options: WorkbenchOptions = {}): Promise<Workbench & Served> {
  const { viewport = LAPTOP, colorScheme, deviceScaleFactor, locale = 'en-GB' } = options;
  const project = projectFor(options);
  const served = await serveProject(project, options);

  const browser = await chromium.launch({ executablePath: chromiumPath, args: QUIET });
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ viewport, colorScheme, deviceScaleFactor, locale });
  supervise(context, options);
  const page = await context.newPage();
  describeOnFailure(page);
  await page.goto(served.url);
  return { page, project, ...served };
}

/** A timeout does not say what was waited for in vain, and the page is gone by the time it is read. */
function describeOnFailure(page: Page): void {
  onTestFinished(async ({ task }) => {
    if (task.result?.state !== 'fail') return;
    const shown = await page.locator('body').ariaSnapshot({ timeout: 5000 }).catch(String);
    process.stderr.write(`The page when "${task.name}" failed:\n${shown}\n`);
  });
}

export function supervise(context: BrowserContext, { expectedErrors }: WorkbenchOptions): void {
  const faults: string[] = [];
  const note = (fault: string): void => {
    if (!expectedErrors?.test(fault)) faults.push(fault);
  };
  context.setDefaultTimeout(ACTION_TIMEOUT_MS);
  context.on('weberror', (error) => note(`Uncaught: ${error.error().stack}`));
  context.on('console', (message) => {
    if (message.type() === 'error') note(`Console: ${message.text()} (${message.location().url})`);
  });
  context.on('request', (request) => {
    if (!LOCAL_URL.test(request.url())) faults.push(`Left the machine: ${request.url()}`);
  });
  onTestFinished(() => expect(faults).toEqual([]));
}

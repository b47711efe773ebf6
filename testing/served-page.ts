import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { installedPath } from '../core/base/installation.ts';
import { portWithoutAdb } from './no-adb.ts';
import { findChromium } from './programs.ts';
import { addDemoTo, writeFiles } from './write-files.ts';

export interface ServeOptions extends Pick<BrowserContextOptions, 'viewport' | 'colorScheme'> {
  /** Tasks to add to a copy of the demo project, by name. */
  tasks?: Record<string, object>;
  device?: string;
  /** A module's source, to load into the host before Playproof. */
  hostProbe?: string;
}

export interface ServedPage {
  /** Still blank, so that scripts can be added before it goes to `url`. */
  page: Page;
  url: string;
  project: string;
  host: ChildProcess;
}

/** The workbench in Chromium, for benchmarks and scripts. Without Chromium, `work` is skipped. */
export async function withServedPage(
  options: ServeOptions,
  work: (served: ServedPage) => Promise<void>,
): Promise<void> {
  const executablePath = findChromium();
  if (!executablePath) return;

  const { tasks = {}, device, hostProbe = '', ...view } = options;
  const scratch = mkdtempSync(join(tmpdir(), 'playproof-'));
  const project = join(scratch, 'lantern-isle');
  for (const [name, task] of Object.entries(tasks)) {
    writeFiles(project, { [`task_definitions/${name}.json`]: task });
  }
  addDemoTo(project);
  const settings = join(scratch, 'settings.json');
  writeFileSync(settings, JSON.stringify({ download_scrcpy_server: false }));

  const args = ['--json', 'serve', '--port', '0', '--project', project];
  const host = fork(
    installedPath('bin', 'playproof.js'),
    device ? [...args, '--device', device] : args,
    {
      execArgv: ['--import', `data:text/javascript,${encodeURIComponent(hostProbe)}`],
      // The user's own settings and phones stay out of it.
      env: {
        ...process.env,
        PLAYPROOF_SETTINGS: settings,
        ADB: join(scratch, 'no-adb'),
        ADB_SERVER_SOCKET: `tcp:127.0.0.1:${await portWithoutAdb()}`,
      },
      silent: true,
    },
  );
  const exited = once(host, 'exit');
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-background-networking'],
  });
  try {
    const page = await browser.newPage({
      viewport: { width: 1366, height: 768 },
      locale: 'en-GB',
      ...view,
    });
    await work({ page, host, project, url: await urlOf(host) });
  } finally {
    await browser.close();
    if (host.connected) host.disconnect();
    host.kill();
    await exited;
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function urlOf(host: ChildProcess): Promise<string> {
  let said = '';
  for await (const text of host.stderr?.iterator({ destroyOnReturn: false }) ?? []) {
    said += String(text);
    const url = /http:\S+(?=\n)/.exec(said)?.[0];
    if (url) return url;
  }
  throw new Error(`The workbench did not start:\n${said}`);
}

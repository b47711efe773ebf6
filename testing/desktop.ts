import { _electron, type ElectronApplication } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { installedPath } from '../core/base/installation.ts';
import { electronBinary } from '../main/cli/desktop/electron-binary.ts';
import { hasDisplay } from '../main/cli/desktop/open-window.ts';
import { isolatedEnvironment } from './cli.ts';
import { withoutUnset } from './environment.ts';
import {
  chromiumPath,
  LAPTOP,
  openWorkbench,
  projectFor,
  supervise,
  type Workbench,
  workbenchArguments,
  type WorkbenchOptions,
} from './workbench.ts';

/** Tests never download it. `npm start` does. */
const electronPath = hasDisplay() ? electronBinary() : undefined;
if (!electronPath && process.env.PLAYPROOF_NEEDS_ELECTRON)
  throw new Error('Electron has no binary or no display, and this run needs it.');
if (!electronPath) console.warn('Skipping what needs Electron: it has no binary or no display.');

/** For `describe.each`, to run one test in both hosts. */
export const HOSTS = [
  { name: 'a browser', open: openWorkbench, isMissing: !chromiumPath },
  { name: 'Electron', open: openDesktop, isMissing: !electronPath },
];

/** `openWorkbench`, in the desktop app. */
async function openDesktop(
  options: WorkbenchOptions = {},
): Promise<Workbench & { app: ElectronApplication }> {
  const { viewport = LAPTOP, colorScheme, locale = 'en-GB' } = options;
  const project = projectFor(options);
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  const env = { ...isolatedEnvironment(options), DISPLAY, WAYLAND_DISPLAY };
  const app = await _electron.launch({
    executablePath: electronPath,
    args: [installedPath(), `--lang=${locale}`, ...workbenchArguments(project, options)],
    env: withoutUnset({ ...env, ELECTRON_RUN_AS_NODE: undefined }),
    colorScheme,
    // Without this, Playwright turns the sandbox off on Linux.
    chromiumSandbox: true,
  });
  onTestFinished(() => app.close());
  supervise(app.context(), options);

  const page = await app.firstWindow();
  await page.waitForURL('app://workbench/');
  await page.setViewportSize(viewport);
  return { page, project, url: page.url(), app };
}

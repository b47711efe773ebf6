import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { app, type BrowserWindow, dialog, Menu, protocol } from 'electron';
import { messageOf } from '../../core/base/errors.ts';
import { makeFolder } from '../../core/base/files.ts';
import { Backend } from '../../core/commands/connection/backend.ts';
import { recentProjects } from '../../core/project/recent-projects.ts';
import { settingsFile } from '../../core/project/user-settings.ts';
import { DEFAULT_PORT, startServer } from '../server/server.ts';
import { serveSite } from '../server/site.ts';
import { PAGE_URL, SCHEME } from './address.ts';
import { completeLaunch, type Launch, launchSchema } from './launch.ts';
import { menuTemplate } from './menu.ts';
import { offerPorts } from './ports.ts';
import { createWindow } from './window.ts';

const QUIT_TIMEOUT_MS = 15_000;

/** Everything up to the first `await` must happen before Electron is ready. */
export async function runDesktop(launch: Launch): Promise<void> {
  try {
    const userData = join(dirname(settingsFile()), 'desktop');
    makeFolder(userData);
    app.setPath('userData', userData);
    if (!app.requestSingleInstanceLock(launch)) return app.quit();
    const privileges = { standard: true, secure: true, supportFetchAPI: true, stream: true };
    protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
    app.on('window-all-closed', () => app.quit());

    await app.whenReady();
    await openWorkbench(launch);
  } catch (error) {
    dialog.showErrorBox('Playproof could not start', messageOf(error));
    app.exit(1);
  }
}

async function openWorkbench(launch: Launch): Promise<void> {
  const window = createWindow();
  const backend = await Backend.open({
    ...(await completeLaunch(launch, app.getPath('documents'))),
    choosePath: (kind) => choosePath(window, kind),
  });
  closeOnQuit(backend);
  protocol.handle(SCHEME, (request) => serveSite(request, backend));
  offerPorts(window.webContents, backend);
  // For agents and the command line. The window works without it.
  const server = await startServer(backend, [DEFAULT_PORT, 0]).catch(console.error);
  app.on('will-quit', () => server?.close());

  await showMenu(backend);
  backend.projectChanges.add(() => void showMenu(backend));
  app.on('second-instance', (_event, _args, _folder, data) => {
    if (window.isDestroyed()) return;
    if (window.isMinimized()) window.restore();
    window.focus();
    const project = launchSchema.safeParse(data).data?.project;
    if (project) openProject(backend, project);
  });
  await window.loadURL(PAGE_URL);
}

async function showMenu(backend: Backend): Promise<void> {
  const template = menuTemplate({
    locale: app.getLocale(),
    isMac: process.platform === 'darwin',
    recent: (await recentProjects()).filter((each) => each !== backend.workspace.project.root),
    onAction: (id) => backend.sendMenuAction(id),
    onRecent: (folder) => openProject(backend, folder),
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

function openProject(backend: Backend, folder: string): void {
  backend
    .openProject(folder)
    .catch((error: unknown) => dialog.showErrorBox('Cannot open the project', messageOf(error)));
}

async function choosePath(window: BrowserWindow, kind: 'folder' | 'file'): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    properties: kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile'],
  });
  return filePaths[0] ?? null;
}

/** Runs stop and write their reports first. The adb server is everyone's, and stays. */
function closeOnQuit(backend: Backend): void {
  let closing: Promise<void> | undefined;
  app.on('will-quit', (event) => {
    event.preventDefault();
    closing ??= Promise.race([backend.close(), sleep(QUIT_TIMEOUT_MS, undefined, { ref: false })])
      .catch(console.error)
      .then(() => app.exit(0));
  });
}

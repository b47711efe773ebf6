import { BrowserWindow, dialog, nativeTheme, shell, type WebContents } from 'electron';
import { installedPath } from '../../core/base/installation.ts';
import { isPage, ownPath } from './address.ts';

const PERMISSIONS = new Set(['clipboard-sanitized-write', 'fullscreen']);

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    title: 'Playproof',
    icon: installedPath('assets', 'icons', 'icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1a1d24' : '#ffffff',
    webPreferences: {
      preload: installedPath('dist', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The mirror must keep decoding behind another window.
      backgroundThrottling: false,
    },
  });
  confine(window.webContents);
  recover(window.webContents);
  return window;
}

function confine(contents: WebContents): void {
  contents.setWindowOpenHandler(({ url }) => {
    if (URL.canParse(url) && new URL(url).protocol === 'https:') void shell.openExternal(url);
    return { action: 'deny' };
  });
  contents.on('will-frame-navigate', (event) => {
    const isAllowed = event.isMainFrame ? isPage(event.url) : ownPath(event.url) !== undefined;
    if (!isAllowed) event.preventDefault();
  });
  contents.session.setPermissionRequestHandler((_, name, grant) => grant(PERMISSIONS.has(name)));
  contents.session.setPermissionCheckHandler((_, name) => PERMISSIONS.has(name));
}

function recover(contents: WebContents): void {
  // The page objects only while some work is in no draft. Electron would block, with no dialog.
  contents.on('will-prevent-unload', (event) => {
    const message = 'Your latest changes have not been stored yet.';
    const buttons = ['Stay', 'Leave without them'];
    if (dialog.showMessageBoxSync({ type: 'warning', message, buttons }) === 1)
      event.preventDefault();
  });
  contents.on('preload-error', (_, file, error) => console.error(`${file}:`, error));
  contents.on('render-process-gone', (_, { reason }) => {
    if (reason === 'clean-exit') return;
    // Asking keeps a page that crashes as it loads from doing so for ever.
    const message = `The workbench's window stopped (${reason}). A run carries on without it.`;
    void dialog.showMessageBox({ type: 'error', message, buttons: ['Reload'] }).then(() => {
      if (!contents.isDestroyed()) contents.reload();
    });
  });
}

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Link } from '../../renderer/backend/link.ts';
import { openPort } from '../../renderer/backend/transport.ts';
import { fakeElectron } from '../../testing/fake-electron.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { parseLaunch } from './launch.ts';

/** The real main process, preload and page's link. Only Electron and the window are stand-ins. */
async function start(launch = { project: scratchFolder() }, prepare = () => {}) {
  const electron = fakeElectron();
  vi.resetModules();
  vi.doMock('electron', () => electron);
  vi.stubEnv('PLAYPROOF_SETTINGS', join(scratchFolder(), 'settings.json'));
  electron.app.getPath.mockReturnValue(scratchFolder());
  prepare(electron);

  const window = new EventTarget();
  const post = (source, data, ports = []) =>
    window.dispatchEvent(Object.assign(new Event('message'), { source, data, ports }));
  window.postMessage = (data, _, ports) => queueMicrotask(() => post(window, data, ports));
  vi.stubGlobal('window', window);

  await (await import('./desktop.ts')).runDesktop(launch);
  await import('../../preload/preload.ts');
  const quit = () => electron.app.emit('will-quit', { preventDefault() {} });
  onTestFinished(() => void quit());
  return { ...electron, contents: electron.window.webContents, post, quit };
}

function loadPage() {
  const events = { onOpen() {}, onLost: vi.fn(), onOtherProject: vi.fn(), onMenuAction: vi.fn() };
  // One attempt only, since a page that is gone does not try again.
  const link = new Link((given) => openPort({ ...given, onClose: events.onLost }), events);
  const call = (name, input = {}) =>
    new Promise((onResult, onError) => link.request({ name, input, onResult, onError }));
  return { ...events, call };
}

const menuItems = (Menu) => Menu.setApplicationMenu.mock.lastCall[0].flatMap((m) => m.submenu);

it("carries the page's calls, their failures and the menu over one port", async () => {
  const project = scratchFolder();
  const { Menu, dialog } = await start({ project, device: 'sim' });
  const page = loadPage();
  expect(await page.call('project.info')).toMatchObject({ root: project, device: 'sim' });
  await expect(page.call('device.tap')).rejects.toMatchObject({ code: 'bad-argument' });

  dialog.showOpenDialog.mockResolvedValue({ filePaths: ['/chosen'] });
  expect(await page.call('path.choose', { kind: 'folder' })).toEqual({ path: '/chosen' });

  menuItems(Menu)
    .find((item) => item?.id === 'task.save')
    .click();
  await expect.poll(() => page.onMenuAction.mock.calls).toEqual([['task.save']]);
});

it('gives a port to no other frame or address', async () => {
  const { contents, post } = await start();
  const ask = (senderFrame) => contents.ipc.emit('playproof:port-request', { senderFrame });
  post({ name: 'a report' }, 'playproof:port-request');
  ask(null);
  ask({ url: 'app://workbench/' });
  contents.mainFrame.url = 'app://workbench/runs/20260102/a/b/report.html';
  ask(contents.mainFrame);
  expect(contents.postMessage).not.toHaveBeenCalled();
});

it('keeps the page in its sandbox and at its address', async () => {
  const { BrowserWindow, contents, shell } = await start();
  expect(BrowserWindow.mock.lastCall[0].webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    preload: expect.toSatisfy(existsSync),
  });

  const mayGo = (url, isMainFrame) => {
    const preventDefault = vi.fn();
    contents.emit('will-frame-navigate', { url, isMainFrame, preventDefault });
    return preventDefault.mock.calls.length === 0;
  };
  const report = 'app://workbench/runs/20260102/a/b/report.html';
  expect([mayGo('app://workbench/', true), mayGo(report, false)]).toEqual([true, true]);
  expect([mayGo(report, true), mayGo('https://example.test/', false)]).toEqual([false, false]);

  const [open] = contents.setWindowOpenHandler.mock.lastCall;
  for (const url of ['https://example.test/', 'file:///tmp', '']) {
    expect(open({ url })).toEqual({ action: 'deny' });
  }
  expect(shell.openExternal.mock.calls).toEqual([['https://example.test/']]);
});

it("serves a run's files on its own scheme", async () => {
  const project = scratchFolder({ 'outputs/findings/20260102/a/b/report.html': 'hello' });
  const [scheme, handle] = (await start({ project })).protocol.handle.mock.lastCall;
  const response = await handle(new Request(`${scheme}://workbench/runs/20260102/a/b/report.html`));
  expect(await response.text()).toBe('hello');
});

it("takes over a second instance's project, and lists the first as recent", async () => {
  const [first, second] = [scratchFolder(), scratchFolder()];
  const { app, window, Menu } = await start({ project: first });
  const page = loadPage();
  await page.call('project.info');

  app.emit('second-instance', {}, [], '', { project: second });
  await expect.poll(() => page.onOtherProject).toHaveBeenCalled();
  expect(window.focus).toHaveBeenCalled();
  expect(await loadPage().call('project.info')).toMatchObject({ root: second, recent: [first] });
  await expect
    .poll(() => menuItems(Menu).find((item) => item?.label === 'Open Recent').submenu)
    .toMatchObject([{ label: first }]);
});

it('leaves at once if it is the second instance', async () => {
  const { app, BrowserWindow } = await start({}, (electron) =>
    electron.app.requestSingleInstanceLock.mockReturnValue(false),
  );
  expect(app.quit).toHaveBeenCalled();
  expect(BrowserWindow).not.toHaveBeenCalled();
});

it('opens a copy of the demo the first time, and closes it before it exits', async () => {
  const { app, quit } = await start({});
  const page = loadPage();
  expect(await page.call('project.info')).toMatchObject({ name: 'Playproof demo', device: 'sim' });
  expect((await page.call('task.check')).problems).not.toContainEqual(
    expect.objectContaining({ severity: 'error' }),
  );
  quit();
  expect(app.exit).not.toHaveBeenCalled();
  await expect.poll(() => app.exit.mock.calls).toEqual([[0]]);
  await expect.poll(() => page.onLost).toHaveBeenCalled();
});

it('says why it cannot start', async () => {
  const { app, dialog } = await start({ project: join(scratchFolder(), 'gone') });
  expect(dialog.showErrorBox.mock.lastCall[1]).toContain('There is no folder');
  expect(app.exit).toHaveBeenCalledWith(1);
});

it("finds its flags among Chromium's", () => {
  const args = ['--inspect=0', '.', '--no-sandbox', '--project=/a b', '--device=sim:bugs=anr'];
  expect(parseLaunch(args)).toEqual({ project: resolve('/a b'), device: 'sim:bugs=anr' });
  expect(parseLaunch(['--trust', '.'])).toEqual({ trust: true });
});

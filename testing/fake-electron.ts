import { EventEmitter } from 'node:events';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { vi } from 'vitest';

/** Like Electron's, it holds messages back until it is started, and wraps each in an event. */
class MainPort extends EventEmitter {
  constructor(readonly inner: MessagePort) {
    super();
  }

  start(): void {
    this.inner.on('message', (data: unknown) => this.emit('message', { data }));
    this.inner.on('close', () => this.emit('close'));
  }

  postMessage(data: unknown): void {
    this.inner.postMessage(data);
  }

  close(): void {
    this.inner.close();
  }
}

class MessageChannelMain {
  readonly #channel = new MessageChannel();
  readonly port1 = new MainPort(this.#channel.port1);
  readonly port2 = new MainPort(this.#channel.port2);
}

/** As much of Electron as the app uses, with its two sides of IPC joined by real ports. */
export function fakeElectron(): Record<string, unknown> {
  const mainFrame = { url: 'about:blank' };
  const ipc = new EventEmitter();
  const ipcRenderer = Object.assign(new EventEmitter(), {
    send: (channel: string) => ipc.emit(channel, { senderFrame: mainFrame }),
  });
  const webContents = Object.assign(new EventEmitter(), {
    ipc,
    mainFrame,
    session: { setPermissionRequestHandler: vi.fn(), setPermissionCheckHandler: vi.fn() },
    setWindowOpenHandler: vi.fn(),
    postMessage: vi.fn((channel: string, _: unknown, ports: MainPort[]) =>
      ipcRenderer.emit(channel, { ports: ports.map(({ inner }) => inner) }),
    ),
  });
  const window = {
    webContents,
    loadURL: async (url: string) => void (mainFrame.url = url),
    isDestroyed: () => false,
    isMinimized: () => false,
    focus: vi.fn(),
  };
  return {
    window,
    ipcRenderer,
    MessageChannelMain,
    BrowserWindow: vi.fn(function construct() {
      return window;
    }),
    app: Object.assign(new EventEmitter(), {
      whenReady: async () => {},
      requestSingleInstanceLock: vi.fn(() => true),
      getLocale: () => 'en-GB',
      getPath: vi.fn(),
      setPath: vi.fn(),
      quit: vi.fn(),
      exit: vi.fn(),
    }),
    protocol: { registerSchemesAsPrivileged: vi.fn(), handle: vi.fn() },
    dialog: { showErrorBox: vi.fn(), showOpenDialog: vi.fn() },
    shell: { openExternal: vi.fn() },
    nativeTheme: {},
    Menu: { buildFromTemplate: (template: unknown) => template, setApplicationMenu: vi.fn() },
  };
}

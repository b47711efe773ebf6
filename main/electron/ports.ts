import { MessageChannelMain, type WebContents } from 'electron';
import type { Backend } from '../../core/commands/connection/backend.ts';
import type { Connection } from '../../core/commands/connection/connection.ts';
import { PORT_REPLY, PORT_REQUEST } from '../../preload/channels.ts';
import { isPage } from './address.ts';

/** Gives the page a port whenever it asks, as it does after each reload. Nothing else gets one. */
export function offerPorts(contents: WebContents, backend: Backend): void {
  let current: Connection | undefined;

  contents.ipc.on(PORT_REQUEST, ({ senderFrame }) => {
    if (senderFrame !== contents.mainFrame || !isPage(senderFrame.url)) return;
    void current?.close();

    const { port1: ours, port2: theirs } = new MessageChannelMain();
    const connection = backend.connect({
      send: (bytes) => ours.postMessage(bytes),
      close: () => ours.close(),
    });
    current = connection;
    ours.on('message', ({ data }) => connection.receive(data));
    ours.on('close', () => void connection.close());
    ours.start();
    contents.postMessage(PORT_REPLY, null, [theirs]);
  });
}

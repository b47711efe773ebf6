// All that the page gets of Electron is one port, on which it speaks the browser's protocol.
import { ipcRenderer } from 'electron';
import { PORT_REPLY, PORT_REQUEST } from './channels.ts';

window.addEventListener('message', ({ source, data }) => {
  // A report in a frame can post to this window too.
  if (source === window && data === PORT_REQUEST) ipcRenderer.send(PORT_REQUEST);
});

ipcRenderer.on(PORT_REPLY, ({ ports }) => window.postMessage(PORT_REPLY, '*', ports));

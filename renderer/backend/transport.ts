import { SOCKET_PATH } from '../../core/model/wire.ts';
import { PORT_REPLY, PORT_REQUEST } from '../../preload/channels.ts';

export interface TransportEvents {
  onMessage(bytes: Uint8Array): void;
  onClose(): void;
}

export type Send = (bytes: Uint8Array<ArrayBuffer>) => void;

/** Opens a way to the host, which speaks first. This is all that differs between the hosts. */
export type OpenTransport = (events: TransportEvents) => Send;

export const openSocket: OpenTransport = (events) => {
  const socket = new WebSocket(`ws://${location.host}${SOCKET_PATH}`);
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) =>
    events.onMessage(new Uint8Array(data));
  socket.onclose = () => events.onClose();
  return (bytes) => socket.send(bytes);
};

/** A port cannot cross Electron's context bridge, so the preload posts it to the window. */
export const openPort: OpenTransport = (events) => {
  let port: MessagePort | undefined;
  const onReply = ({ source, data, ports: [given] }: MessageEvent<unknown>): void => {
    if (source !== window || data !== PORT_REPLY || !given) return;
    window.removeEventListener('message', onReply);
    port = given;
    port.onmessage = (event: MessageEvent<Uint8Array>) => events.onMessage(event.data);
    port.addEventListener('close', () => events.onClose());
  };
  window.addEventListener('message', onReply);
  window.postMessage(PORT_REQUEST, '*');
  return (bytes) => port?.postMessage(bytes);
};

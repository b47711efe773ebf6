import { create } from 'zustand';
import type { CommandName, InputOf, OutputOf, UpdateOf } from '../../core/commands/table.ts';
import type { BackendError } from './backend-error.ts';
import { Link, type Request } from './link.ts';
import { openPort, openSocket } from './transport.ts';

export { BackendError } from './backend-error.ts';

export type ConnectionState = 'connecting' | 'open' | 'lost';

export const isDesktop = location.protocol === 'app:';

const useLink = create<{ state: ConnectionState }>(() => ({
  state: 'connecting',
}));

const menuListeners = new Set<(id: string) => void>();

const link = new Link(isDesktop ? openPort : openSocket, {
  onOpen: () => useLink.setState({ state: 'open' }),
  onLost: () => useLink.setState({ state: 'lost' }),
  onOtherProject: () => location.reload(),
  onMenuAction: (id) => menuListeners.forEach((listener) => listener(id)),
});

interface CallOptions {
  signal?: AbortSignal;
  /** For a command that sends updates before its answer. */
  onUpdate?: Request['onUpdate'];
}

/** Waits for a connection. Rejects with a `BackendError`, or with the reason of an abort. */
export function call<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  { signal, onUpdate }: CallOptions = {},
): Promise<OutputOf<Name>> {
  let abort = (): void => {};
  return new Promise<OutputOf<Name>>((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = link.request({
      name,
      input,
      isWatch: false,
      onUpdate,
      onResult: resolve,
      onError: reject,
    });
    abort = () => {
      cancel();
      reject(signal?.reason);
    };
    signal?.addEventListener('abort', abort);
  }).finally(() => signal?.removeEventListener('abort', abort));
}

/** Starts again after each reconnect. Returns a function that ends it. */
export function watch<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  onUpdate: (update: UpdateOf<Name>) => void,
  onError: (error: BackendError) => void = console.error,
): () => void {
  return link.request({ name, input, isWatch: true, onUpdate, onError });
}

export function useConnection(): ConnectionState {
  return useLink((current) => current.state);
}

/** Choices from the desktop app's menu bar, by action id. Returns a function that unsubscribes. */
export function onMenuAction(listener: (id: string) => void): () => void {
  menuListeners.add(listener);
  return () => menuListeners.delete(listener);
}

import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { decodeMessage, encodeMessage, MAX_MESSAGE_BYTES } from '../../core/model/wire.ts';
import { Link } from './link.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp() {
  const sent = [];
  const events = { onOpen: vi.fn(), onLost: vi.fn(), onOtherProject: vi.fn() };
  let transport;
  const link = new Link((given) => {
    transport = given;
    return (bytes) => sent.push(decodeMessage(bytes).name);
  }, events);
  return {
    sent,
    events,
    greet: (project) => transport.onMessage(encodeMessage({ kind: 'hello', project })),
    drop: () => {
      transport.onClose();
      vi.runOnlyPendingTimers();
    },
    ask: (name, isWatch, input = {}) => {
      const onError = vi.fn();
      return { onError, cancel: link.request({ name, input, isWatch, onError }) };
    },
  };
}

it('holds a call until there is a host, however many attempts that takes', () => {
  const { sent, greet, drop, ask } = setUp();
  const { onError } = ask('save', false);
  drop();
  drop();
  greet('/a');
  expect(sent).toEqual(['save']);
  expect(onError).not.toHaveBeenCalled();
});

it('repeats a watch after a loss, but fails a call, which may have been carried out', () => {
  const { sent, greet, drop, ask } = setUp();
  greet('/a');
  const tap = ask('tap', false);
  ask('kept', true);
  const ended = ask('ended', true);
  drop();
  ended.cancel();
  greet('/a');
  expect(sent).toEqual(['tap', 'kept', 'ended', 'kept']);
  expect(tap.onError.mock.calls).toMatchObject([[{ code: 'connection-lost' }]]);
});

it('sends nothing to a host that has come back with another project', () => {
  const { sent, events, greet, drop, ask } = setUp();
  greet('/a');
  drop();
  ask('save', false);
  greet('/b');
  expect(sent).toEqual([]);
  expect(events.onOtherProject).toHaveBeenCalledOnce();
});

it('refuses what is too large without costing the connection', () => {
  const { sent, greet, ask } = setUp();
  greet('/a');
  const { onError } = ask('save', false, new Uint8Array(MAX_MESSAGE_BYTES));
  expect(onError.mock.calls[0][0].message).toBe('That is over the limit of 32 MB.');
  expect(sent).toEqual([]);
});

import { expect, it, vi } from 'vitest';
import { untilAborted } from '../../base/waiting.ts';
import { decodeMessage, encodeMessage } from '../../model/wire.ts';
import { Connection } from './connection.ts';

function startWatch() {
  let call;
  const answer = (_name, _input, given) => untilAborted((call = given).signal);
  const sent = [];
  const transport = { send: (bytes) => sent.push(decodeMessage(bytes)), close: vi.fn() };
  const connection = new Connection(transport, answer, () => {});
  const say = (message) => connection.receive(encodeMessage({ id: 7, ...message }));
  say({ kind: 'call', name: 'any', input: {} });
  return { call, sent, say, connection, transport };
}

it('counts the updates that the page has yet to acknowledge', () => {
  const { call, sent, say } = startWatch();
  for (const update of 'abc') call.report({ kind: 'update', update });
  say({ kind: 'ack' });
  expect(call.backlog()).toBe(2);
  expect(sent.map(({ update }) => update)).toEqual(['a', 'b', 'c']);
});

it('says no more of a call that is cancelled', async () => {
  const { call, sent, say, connection } = startWatch();
  say({ kind: 'cancel' });
  expect(call.signal.aborted).toBe(true);
  call.report({ kind: 'update', update: 'late' });
  await connection.close();
  expect(sent).toEqual([]);
});

it.each([['text'], [Uint8Array.of(0xc1)], [encodeMessage({ kind: 'shout', id: 1 })]])(
  'hangs up, and cancels its calls, on %s',
  (message) => {
    const { call, connection, transport } = startWatch();
    connection.receive(message);
    expect(transport.close).toHaveBeenCalledOnce();
    expect(call.signal.aborted).toBe(true);
  },
);

import { createInterface } from 'node:readline';
import { Hand } from '../../phone/hand.ts';
import { INJECTION_DENIED } from '../../phone/input.ts';
import { classNotLoaded, type Command, CommandFailure, type Context } from '../command.ts';

export const INJECTOR_CLASS = 'dev.playproof.injector.Main';

const FIRST_FINGER_ID = 2000;
const TOUCH_LINE = /^touch( +-?\d+ +-?\d+ +-?\d+){0,10}$/;

/** An imitation of the multi-touch helper, which starts from any dex that holds its class. */
export const injector: Command = async (_args, context) => {
  const { phone, env, out, terminalInput, signal } = context;
  const dex = phone.storage.read(env.get('CLASSPATH') ?? '')?.content.toString('latin1');
  const hasClass = dex?.startsWith('dex\n') && dex.includes(INJECTOR_CLASS.replaceAll('.', '/'));
  if (!hasClass || phone.faults.has('no-helper')) throw classNotLoaded();

  out('ready 1\n');
  if (!terminalInput) return;
  const hand = new Hand(FIRST_FINGER_ID, (touch) => phone.input.touch(touch));
  const lines = createInterface({ input: terminalInput, signal });
  lines.on('line', (line) => out(`${obey(line.trim(), hand, context)}\n`));
  await new Promise((resolve) => lines.once('close', resolve).on('error', resolve));
  hand.place([]);
};

function obey(line: string, hand: Hand, { phone }: Context): string {
  if (!TOUCH_LINE.test(line)) return 'error expected: touch [ID X Y]...';
  if (phone.faults.has('input-denied')) return `error ${INJECTION_DENIED}`;
  const fingers = [...line.matchAll(/(\S*\d) +(\S+) +(\S+)/g)];
  hand.place(fingers.map(([, id, x, y]) => ({ id: Number(id), x: Number(x), y: Number(y) })));
  return 'ok';
}

/** Only `trap '' HUP`. Commands here always get to tidy up after a hang-up, so it is a no-op. */
export const trap: Command = ([action, ...signals]) => {
  if (action !== '' || signals.join() !== 'HUP') throw new CommandFailure('trap: bad signal');
};

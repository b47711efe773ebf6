import { z } from 'zod';
import { UsageError } from './errors.ts';
import type { SimulatorEvent } from './events.ts';
import { FAULTS } from './options.ts';
import { SLOTS } from './phone/glass.ts';
import { LINK_STATES } from './phone/link.ts';
import type { Phone } from './phone/phone.ts';
import type { Process } from './phone/processes.ts';
import { STRIKES } from './phone/strikes.ts';

const fingerSchema = z.strictObject({
  id: z.int().min(0).lt(SLOTS),
  x: z.number().min(0),
  y: z.number().min(0),
});

const orderSchema = z.discriminatedUnion('do', [
  z.strictObject({ do: z.literal('link'), state: z.enum(LINK_STATES) }),
  z.strictObject({ do: z.literal('fault'), name: z.enum(FAULTS), on: z.boolean() }),
  z.strictObject({ do: z.literal('strike'), name: z.enum(FAULTS) }),
  z.strictObject({ do: z.literal('crash') }),
  z.strictObject({ do: z.literal('kill') }),
  z.strictObject({ do: z.literal('rotate'), rotation: z.literal([0, 1, 2, 3]) }),
  z.strictObject({ do: z.literal('sleep') }),
  z.strictObject({ do: z.literal('touch'), fingers: z.array(fingerSchema) }),
  z.strictObject({ do: z.literal('log'), base64: z.base64() }),
]);
type Order = z.infer<typeof orderSchema>;

const INDUCED_CRASH = [
  'android.app.RemoteServiceException$CrashedByAdbException: shell-induced crash',
  '\tat android.app.ActivityThread.throwRemoteServiceException(ActivityThread.java:1987)',
  '\tat android.os.Looper.loop(Looper.java:288)',
];

/** Carries out one line of the control channel, and returns its answer. */
export function obey(line: string, phone: Phone): SimulatorEvent {
  try {
    carryOut(parseOrder(line), phone);
    return { event: 'done' };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { event: 'error', message: error.message };
  }
}

function parseOrder(line: string): Order {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    throw new UsageError('The control line is not JSON; send a line such as {"do":"sleep"}.');
  }
  const order = orderSchema.safeParse(json);
  if (order.success) return order.data;
  const problems = order.error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new UsageError(`The control line is not valid (${problems.join('; ')}).`);
}

function carryOut(order: Order, phone: Phone): void {
  switch (order.do) {
    case 'link':
      return phone.link.set(order.state);
    case 'fault':
      return phone.setFault(order.name, order.on);
    case 'strike':
      return (STRIKES[order.name] ?? (() => phone.setFault(order.name, true)))(phone);
    case 'crash':
      return frontApp(phone, 'crash').crash(INDUCED_CRASH);
    case 'kill':
      return phone.processes.remove(frontApp(phone, 'kill'));
    case 'rotate':
      if (!phone.rotate(order.rotation)) {
        throw new UsageError('A replay keeps the shape of its frames; use rotation 0 or 2.');
      }
      return;
    case 'sleep':
      return phone.power.sleep();
    case 'touch':
      return phone.input.glass.place(order.fingers);
    case 'log':
      return phone.log.inject(Buffer.from(order.base64, 'base64'));
  }
}

function frontApp({ processes }: Phone, verb: string): Process {
  if (processes.front) return processes.front;
  throw new UsageError(`No app is in front to ${verb}; start one first.`);
}

import { z } from 'zod';
import { Deeds } from '../../../agent/deeds.ts';
import type { Prepared } from '../../../device/app-data/data-changes.ts';
import type { DataFolder } from '../../../device/app-data/data-folder.ts';
import type { Call } from '../../command.ts';
import { waysToData } from '../../devices/app-data.ts';
import { actOnSeat, withSeat } from '../seat.ts';

export const aDataPath = z.string().max(1000).describe("From the app's data folder.");

interface Target {
  device_id?: string;
  package: string;
}

export async function withData<T>(
  { device_id, package: app }: Target,
  call: Call,
  work: (folder: DataFolder) => Promise<T>,
): Promise<T> {
  const ways = await waysToData(app, call);
  return withSeat(call, device_id, async ({ open }) =>
    work(await open.device.openData(app, ways, call.signal)),
  );
}

/** The `plan` and `run` of a tool that stops an app and works on its data, from one description. */
export function dataChange<Input extends Target, Reply>(
  prepare: (input: Input, folder: DataFolder, call: Call) => Promise<Prepared<Reply>>,
): {
  plan(input: Input, call: Call): Promise<string[]>;
  run(input: Input, call: Call): Promise<Reply>;
} {
  return {
    plan: (input, call) =>
      withData(input, call, async (folder) => (await prepare(input, folder, call)).plan),
    async run(input, call) {
      const ways = await waysToData(input.package, call);
      return actOnSeat(call, input.device_id, async (seat) => {
        const folder = await seat.open.device.openData(input.package, ways, call.signal);
        const prepared = await prepare(input, folder, call);
        seat.part(Deeds).forget();
        return prepared.carryOut(call.signal);
      });
    },
  };
}

export function answeringOk(prepared: Prepared): Prepared<{ ok: true }> {
  return {
    plan: prepared.plan,
    carryOut: (signal) => prepared.carryOut(signal).then(() => ({ ok: true })),
  };
}

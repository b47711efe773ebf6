import { Deeds } from '../../../agent/deeds.ts';
import type { Device } from '../../../device/device.ts';
import type { Call } from '../../command.ts';
import { permit } from '../../policy.ts';
import { actOnSeat } from '../seat.ts';

/** Does to an installed app what no saved task could do again, so earlier deeds are forgotten. */
export async function changeApp<Reply extends object>(
  { device_id, package: app }: { device_id?: string; package: string },
  call: Call,
  change: (device: Device) => Promise<Reply | void>,
): Promise<{ ok: true } & Partial<Reply>> {
  await permit(call, { package: app });
  return actOnSeat(call, device_id, async (seat) => {
    const { device } = seat.open;
    await device.packages.assertUserApp(app, call.signal);
    seat.part(Deeds).forget();
    const reply: Partial<Reply> = (await change(device)) ?? {};
    return { ok: true, ...reply };
  });
}

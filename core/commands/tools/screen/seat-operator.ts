import type { Operator } from '../../../agent/screen/operator.ts';
import { PlayproofError } from '../../../base/errors.ts';
import type { Seat } from '../seat.ts';

/** The one operator of a seat. It is loaded on first use, since it brings the recognisers. */
export async function operatorOf(seat: Seat): Promise<Operator> {
  throw new PlayproofError('action-failed', `${seat.open.device.serial} has no operator yet.`);
}

import type { ScreenOperator } from '../../../agent/screen/screen-operator.ts';
import type { Seat } from '../seat.ts';

/** The one operator of a seat. It is loaded on first use, since it brings the recognisers. */
export async function operatorOf(seat: Seat): Promise<ScreenOperator> {
  const { WiredOperator } = await import('./wired-operator.ts');
  return seat.part(WiredOperator);
}

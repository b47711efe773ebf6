import { Deeds } from '../../../agent/deeds.ts';
import { ScreenOperator } from '../../../agent/screen/screen-operator.ts';
import { ScreenReader } from '../../../agent/screen/screen-reader.ts';
import { systemClock as clock } from '../../../base/clock.ts';
import type { Seat } from '../seat.ts';
import { spotterOf } from './project-spotter.ts';
import { SeatCrashes } from './seat-crashes.ts';

/** An operator, wired to a seat's device and its project's templates and models. */
export class WiredOperator extends ScreenOperator {
  constructor(seat: Seat) {
    const { device, frames } = seat.open;
    const { apps, ui, input, keyboard } = device;
    const reader = new ScreenReader({ apps, ui, frames }, spotterOf(seat.workspace), clock);
    const [deeds, crashes] = [seat.part(Deeds), seat.part(SeatCrashes)];
    super({ reader, frames, input, keyboard, deeds, crashes, clock });
  }
}

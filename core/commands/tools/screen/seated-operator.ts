import { Deeds } from '../../../agent/deeds.ts';
import { Spotter } from '../../../agent/screen/pixels/spotter.ts';
import { ScreenOperator } from '../../../agent/screen/screen-operator.ts';
import { ScreenReader } from '../../../agent/screen/screen-reader.ts';
import { systemClock as clock } from '../../../base/clock.ts';
import { TemplateFiles } from '../../../project/template-files.ts';
import { ConfinedFiles } from '../confined-files.ts';
import type { Seat } from '../seat.ts';
import { SeatCrashes } from './seat-crashes.ts';

/** An operator, wired to a seat's device and its project's templates and models. */
export class SeatedOperator extends ScreenOperator {
  constructor(seat: Seat) {
    const { workspace } = seat;
    const { device, frames } = seat.open;
    const { apps, ui, input, keyboard } = device;
    const { assets } = workspace.service(ConfinedFiles);
    const templates = new TemplateFiles(workspace.templates, workspace.project.templatesFolder);
    const spotter = new Spotter(workspace.workers, {
      assets,
      templateNames: async () => (await templates.list()).map(({ name }) => name),
      modelNames: () => assets.models.names(),
    });
    const reader = new ScreenReader({ apps, ui, frames }, spotter, clock);
    const [deeds, crashes] = [seat.part(Deeds), seat.part(SeatCrashes)];
    super({ reader, frames, input, keyboard, deeds, crashes, clock });
  }
}

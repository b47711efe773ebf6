import type { Clock } from '../../base/clock.ts';
import { unstoppable } from '../../base/waiting.ts';
import { DumpRationing } from '../../engine/dump-rationing.ts';
import type { Phone } from '../../engine/phone.ts';
import { hasWords } from '../../hierarchy/controls.ts';
import { draftTree, finishDraft } from '../../hierarchy/describe/describe-tree.ts';
import { isActionable } from '../../hierarchy/describe/draft.ts';
import { mergeNear } from '../../hierarchy/describe/merge-near.ts';
import { parseUiTree } from '../../hierarchy/ui-tree.ts';
import type { DescribedScreen } from '../../model/described-screen.ts';
import { areaOf, boxOf, centerOf, contains, encloses, intersect } from '../../model/geometry.ts';
import type { Dump } from '../scene.ts';
import type { Observation } from './operator.ts';
import { describePixels, draftsWithin } from './pixels/describe-pixels.ts';
import type { Spotter } from './pixels/spotter.ts';

export interface Eyes extends Pick<Phone, 'ui'> {
  apps: Pick<Phone['apps'], 'foreground' | 'drawsOnSurface'>;
  frames: Pick<Phone['frames'], 'current'>;
}

/** A dump with no words and fewer controls is of one view, which draws everything itself. */
const FEWEST_ICONS = 2;
/** Of the screen. A smaller part that draws itself is a video or a banner. */
const LEAST_READ_SHARE = 1 / 3;
const NO_DUMP_NOTE = 'The app gave no UI dump, so the screen was read from its pixels.';

/** Describes the screen from the app's hierarchy where that tells anything, or else from pixels. */
export class ScreenReader {
  readonly #rationing: DumpRationing;

  constructor(
    private readonly phone: Eyes,
    private readonly spotter: Pick<Spotter, 'spot'>,
    clock: Clock,
  ) {
    this.#rationing = new DumpRationing({ phone, clock, signal: unstoppable() });
  }

  async read(signal: AbortSignal): Promise<Observation> {
    const { apps, ui, frames } = this.phone;
    const app = await apps.foreground(signal);
    let wasAsked = false;
    const tree = await this.#rationing.treeOf(app, () => {
      wasAsked = true;
      return ui.dump(signal).then(parseUiTree);
    });
    // After the dump, which takes seconds and describes the screen at its end.
    const frame = await frames.current(signal);
    const described = tree && (await this.#describe({ tree, frame }, signal));
    if (described) return { screen: described, frame, dump: { tree, frame } };

    const spotted = await this.spotter.spot(frame, signal);
    const screen = describePixels(frame, spotted, app);
    if (wasAsked && !tree) screen.notes.push(NO_DUMP_NOTE);
    return { screen, frame };
  }

  /** Undefined where the dump tells nothing. */
  async #describe(
    { tree, frame }: Dump,
    signal: AbortSignal,
  ): Promise<DescribedScreen | undefined> {
    const { size } = frame;
    const draft = draftTree(tree, size);
    if (!hasWords(tree) && mergeNear(draft.drafts).filter(isActionable).length < FEWEST_ICONS) {
      return undefined;
    }
    const { opaque } = draft;
    if (!opaque || areaOf(opaque) < LEAST_READ_SHARE * areaOf(boxOf(size))) {
      return finishDraft(draft);
    }

    // A web view may have its page's title for a text, which names nothing that is drawn in it.
    const area = intersect(opaque, boxOf(size));
    const named = mergeNear(draft.drafts).filter(
      ({ label_source, bbox }) => /text|hint/.test(label_source) && !encloses(bbox, area),
    );
    const drawn = draftsWithin(opaque, frame, await this.spotter.spot(frame, signal)).filter(
      ({ bbox }) => !named.some((control) => contains(control.bbox, centerOf(bbox))),
    );
    return finishDraft(draft, drawn);
  }
}

import type { Touchscreen } from '../../model/recording.ts';
import { nameTouch, type Touch } from '../../model/touch.ts';
import { ContactReader, parseInputEvent, type Report } from './contacts.ts';
import { type Orientation, panelToDisplay } from './touchscreens.ts';

/** A panel's reports, from the first finger down to the last one up. */
export interface Stroke {
  panel: Touchscreen;
  reports: Report[];
}

/** Is called as a stroke begins. What it returns is called with the whole stroke, as it ends. */
export type StrokeListener = () => (stroke: Stroke) => void;

interface Followed {
  panel: Touchscreen;
  reader: ContactReader;
  open?: { reports: Report[]; onEnd: (stroke: Stroke) => void };
}

/** Cuts the output of `getevent -lt` into strokes. Other devices' events are passed over. */
export class StrokeCutter {
  readonly #followed: Followed[];

  constructor(
    panels: Touchscreen[],
    private readonly onBegin: StrokeListener,
  ) {
    this.#followed = panels.map((panel) => ({ panel, reader: new ContactReader() }));
  }

  read(line: string): void {
    const event = parseInputEvent(line);
    if (!event) return;
    const followed = this.#followed.find(({ panel }) => !event.node || panel.path === event.node);
    const report = followed?.reader.read(event);
    if (!followed || !report) return;

    const isTouched = report.contacts.length > 0;
    if (isTouched) followed.open ??= { reports: [], onEnd: this.onBegin() };
    const { panel, open } = followed;
    open?.reports.push(report);
    if (isTouched) return;
    followed.open = undefined;
    open?.onEnd({ panel, reports: open.reports });
  }
}

export function touchOf({ panel, reports }: Stroke, orientation: Orientation): Touch {
  // Rounding the times, and not the gaps between them, keeps the error from adding up.
  const times = reports.map(({ seconds }) => Math.round(seconds * 1000));
  const frames = reports.map(({ contacts }, index) => ({
    delay_ms: Math.max(0, (times[index] ?? 0) - (times[index - 1] ?? Infinity)),
    pointers: contacts.map(({ id, point }) => {
      const [x, y] = panelToDisplay(point, panel, orientation);
      return { id, x, y };
    }),
  }));
  return nameTouch(frames);
}

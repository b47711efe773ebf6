import { selectControl, selectorError, usable } from '../../hierarchy/select-control.ts';
import { SAME_SCREEN, screenSimilarity } from '../../hierarchy/describe/identity.ts';
import type { Control, DescribedScreen } from '../../model/described-screen.ts';
import { type Box, centerOf, contains, type Point, sameSize } from '../../model/geometry.ts';
import type { Selector } from '../../model/screen-step.ts';
import { changeRatio, type Frame } from '../../vision/frame.ts';
import type { Deeds } from '../deeds.ts';
import { cellBox, type Grid, pointIn } from './grid.ts';
import { changedShare, SWEEPING_SHARE } from './motion.ts';
import type { Observation } from './operator.ts';

/** Where a selector leads. */
export interface Aim {
  point: Point;
  box: Box;
  control?: Control;
}

/** Of a cell. A grid is for games, so some motion has to be put up with. */
const MOST_CHANGED_IN_CELL = 0.3;

/** The numbers that an agent has been shown. Each holds until something is done to the device. */
export class Numbering {
  #described: { screen: DescribedScreen; deeds: number } | undefined;
  #gridded: { grid: Grid; frame: Frame; deeds: number } | undefined;

  constructor(private readonly deeds: Pick<Deeds, 'count'>) {}

  /** @param deeds Their count from before the screen was looked at. */
  showControls(screen: DescribedScreen, deeds: number): void {
    this.#described = { screen, deeds };
  }

  showGrid(grid: Grid, frame: Frame, deeds: number): void {
    this.#gridded = { grid, frame, deeds };
  }

  /** Throws unless the selector means one usable thing on this screen. */
  aim(selector: Selector, { screen, frame }: Observation): Aim {
    if (selector.cell !== undefined) return this.#aimAtCell(selector, selector.cell, frame);
    const control =
      selector.index === undefined
        ? selectControl(screen, selector)
        : usable(this.#numbered(selector, selector.index, screen), selector);
    return { point: centerOf(control.bbox), box: control.bbox, control };
  }

  #numbered(selector: Selector, index: number, now: DescribedScreen): Control {
    const stale = (why: string): Error =>
      selectorError('stale', selector, `is stale: ${why}. Call ui_describe, or select by key`);
    if (!this.#described) throw stale('no screen has been described');
    const { screen, deeds } = this.#described;
    const then = screen.controls[index - 1];
    if (!then) {
      const fault = `is out of range: the last description has ${screen.controls.length} controls`;
      throw selectorError('out_of_range', selector, fault);
    }
    if (deeds !== this.deeds.count) throw stale('the device has been acted on since');

    // Twins have their keys by their order, so the place must agree too.
    const control = now.controls.find(({ semantic_key }) => semantic_key === then.semantic_key);
    const isSame = control?.label === then.label && contains(control.bbox, centerOf(then.bbox));
    if (isSame && screenSimilarity(screen, now) >= SAME_SCREEN) return control;
    throw stale('the screen has changed since');
  }

  #aimAtCell(selector: Selector, cell: number, now: Frame): Aim {
    const stale = (why: string): Error =>
      selectorError('stale', selector, `is stale: ${why}. Call screenshot_grid`);
    if (!this.#gridded) throw stale('no grid has been shown');
    const { grid, frame, deeds } = this.#gridded;
    const box = cellBox(grid, cell);
    if (!box) {
      const fault = `is out of range: the grid has cells 1 to ${grid.columns * grid.rows}`;
      throw selectorError('out_of_range', selector, fault);
    }
    if (deeds !== this.deeds.count) throw stale('the device has been acted on since');

    const isSame =
      sameSize(frame.size, now.size) &&
      changedShare(frame, now) <= SWEEPING_SHARE &&
      changeRatio(frame, now, box) <= MOST_CHANGED_IN_CELL;
    if (isSame) return { point: pointIn(box, selector.position), box };
    throw stale('the screen has changed since');
  }
}

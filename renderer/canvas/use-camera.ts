import { useReactFlow, type Viewport } from '@xyflow/react';
import { useCallback, useEffect } from 'react';
import {
  type Box,
  centerOf,
  clamp,
  encloses,
  type Point,
  type Size,
  sizeOf,
} from '../../core/model/geometry.ts';
import { useEditor } from '../state/editor.ts';
import { isLive, usePlayback } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { boundsOf, cardBox, placedOf } from './placed.ts';

export const MIN_ZOOM = 0.3;
const MARGIN = 28;

/** The part of the task that a viewport shows. */
export function visibleBox({ x, y, zoom }: Viewport, { width, height }: Size): Box {
  return [-x / zoom, -y / zoom, (width - x) / zoom, (height - y) / zoom];
}

export function sizeOfPane(pane: HTMLElement): Size {
  return { width: pane.clientWidth, height: pane.clientHeight };
}

export interface Camera {
  lookAt: (point: Point) => void;
  /** Shows all of the task, or as much of its top as fits. */
  fit: () => void;
}

/** Moves the view. It cannot use React Flow's own fitting, which knows only the nodes on show. */
export function useCamera(pane: HTMLElement): Camera {
  const flow = useReactFlow();
  const lookAt = useCallback(
    ([x, y]: Point) => void flow.setCenter(x, y, { zoom: flow.getZoom() }),
    [flow],
  );
  const fit = useCallback(
    () => void flow.setViewport(fittingViewport(sizeOfPane(pane), MIN_ZOOM)),
    [flow, pane],
  );

  useEffect(() => {
    const bringIntoSight = (name: string | undefined): void => {
      const position = name === undefined ? undefined : placedOf(useEditor.getState()).get(name);
      const visible = visibleBox(flow.getViewport(), sizeOfPane(pane));
      if (position && !encloses(visible, cardBox(position))) lookAt(centerOf(cardBox(position)));
    };
    const stops = [
      useEditor.subscribe(({ reveal }, before) => {
        if (reveal !== before.reveal) bringIntoSight(reveal?.node);
      }),
      useRun.subscribe(({ status, awaited }, before) => {
        const isShown = status?.running && status.task === useEditor.getState().name;
        if (isShown && isLive(usePlayback.getState()) && awaited !== before.awaited)
          bringIntoSight(awaited[0]);
      }),
      usePlayback.subscribe(({ timeline, playhead }, before) => {
        if (!playhead || playhead.index === before.playhead?.index) return;
        const node = timeline?.moments[playhead.index]?.node ?? undefined;
        if (timeline?.task === useEditor.getState().name) bringIntoSight(node);
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }, [flow, lookAt, pane]);

  return { lookAt, fit };
}

export function fittingViewport(pane: Size, minZoom: number): Viewport {
  const bounds = boundsOf(placedOf(useEditor.getState()).values());
  const { width, height } = sizeOf(bounds);
  const wanted = Math.min((pane.width - 2 * MARGIN) / width, (pane.height - 2 * MARGIN) / height);
  const zoom = clamp(wanted, minZoom, 1);
  const x = Math.max(MARGIN, (pane.width - width * zoom) / 2) - bounds[0] * zoom;
  return { x, y: MARGIN - bounds[1] * zoom, zoom };
}

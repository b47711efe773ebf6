import { Background, ReactFlow, type Viewport } from '@xyflow/react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import {
  type Box,
  centerOf,
  encloses,
  grow,
  type Size,
  sizeOf,
} from '../../core/model/geometry.ts';
import { runAction } from '../state/actions.ts';
import { useEditor } from '../state/editor.ts';
import { ContextMenu } from '../ui/menu.tsx';
import { messages } from '../ui/messages.ts';
import { LinkLine } from './link-line.tsx';
import { Overview } from './overview.tsx';
import { cardBox, placedOf } from './placed.ts';
import { StepCard } from './step-card.tsx';
import { fittingViewport, MIN_ZOOM, sizeOfPane, useCamera, visibleBox } from './use-camera.ts';
import { useCanvasActions } from './use-canvas-actions.ts';
import { useFlow } from './use-flow.ts';

const text = messages({ steps: ['Steps', '步骤'] });

const NODE_TYPES = { step: StepCard };
const EDGE_TYPES = { link: LinkLine };
const MULTI_SELECT_KEYS = ['Shift', 'Control', 'Meta'];
const READABLE_ZOOM = 0.85;
const SCREEN: Size = { width: screen.width, height: screen.height };

/** Where each task was last looked at. */
const viewports = new Map<string, Viewport>();

interface GraphProps {
  task: string;
  pane: HTMLElement;
}

export function Graph({ task, pane }: GraphProps): ReactNode {
  const [firstViewport] = useState(() => startingViewport(task, sizeOfPane(pane)));
  const [area, setArea] = useState(() => areaAround(firstViewport));
  const { props, selectedLinks } = useFlow(area);
  const camera = useCamera(pane);
  const menu = useCanvasActions(selectedLinks, camera);

  const onMove = (_: unknown, viewport: Viewport): void => {
    viewports.set(task, viewport);
    const wanted = areaAround(viewport);
    const isStale =
      !encloses(area, visibleBox(viewport, SCREEN)) ||
      sizeOf(area).width > 2 * sizeOf(wanted).width;
    if (isStale) setArea(wanted);
  };
  return (
    <>
      <ContextMenu items={menu}>
        <div className="canvas-flow">
          <ReactFlow
            {...props}
            aria-label={text.steps}
            tabIndex={-1}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
            defaultViewport={firstViewport}
            onMove={onMove}
            onKeyDown={deleteOnBackspace}
            minZoom={MIN_ZOOM}
            maxZoom={1.5}
            edgesFocusable={false}
            panOnScroll
            zoomOnDoubleClick={false}
            deleteKeyCode={null}
            multiSelectionKeyCode={MULTI_SELECT_KEYS}
            connectionRadius={60}
          >
            <Background gap={20} />
          </ReactFlow>
        </div>
      </ContextMenu>
      <Overview pane={pane} lookAt={camera.lookAt} />
    </>
  );
}

/** Measured by the screen, not the pane, so that resizing the pane uncovers no gap. */
function areaAround(viewport: Viewport): Box {
  return grow(visibleBox(viewport, SCREEN), 200 / viewport.zoom);
}

function startingViewport(task: string, pane: Size): Viewport {
  const viewport = viewports.get(task) ?? fittingViewport(pane, READABLE_ZOOM);
  const editor = useEditor.getState();
  const selected = placedOf(editor).get(editor.selection.at(-1) ?? '');
  if (!selected || encloses(visibleBox(viewport, pane), cardBox(selected))) return viewport;

  const [x, y] = centerOf(cardBox(selected));
  const { zoom } = viewport;
  return { x: pane.width / 2 - x * zoom, y: pane.height / 2 - y * zoom, zoom };
}

function deleteOnBackspace(event: KeyboardEvent): void {
  if (event.key === 'Backspace') runAction('step.delete');
}

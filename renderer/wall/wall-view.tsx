import '../runs/runs.css';
import './wall.css';
import { ChevronDown, LayoutGrid, Play, Plus, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { anotherSimulator } from '../devices/simulator-id.ts';
import { useListing } from '../devices/use-listing.ts';
import { runAction } from '../state/actions.ts';
import { useEditor } from '../state/editor.ts';
import { useIsRunning } from '../state/run.ts';
import { useSuite } from '../suites/suite-editor.ts';
import { startSuiteOn } from '../suites/suite-run.ts';
import { attempt } from '../ui/attempt.ts';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/empty.tsx';
import { Menu, type MenuItem } from '../ui/menu.tsx';
import { messages } from '../ui/messages.ts';
import { Tile } from './tile.tsx';
import { useTiles } from './use-tiles.ts';
import { isBusy, keepTile, startTaskOnEach, stopDevices, useWall } from './wall-state.ts';

const text = messages({
  devices: ['Devices', '设备'],
  none: [
    'Each phone that you plug in shows here, with its step and its findings. To try it without one, add simulated phones.',
    '插入的每台手机都会显示在这里，并附带当前步骤和发现。没有手机也可以添加模拟手机来试用。',
  ],
  needsAdb: ['Real phones need adb. Set it up…', '真机需要 adb，前往设置…'],
  add: ['Add a simulated phone', '添加模拟手机'],
  runOn: [
    (count: number) => `Run on ${count} ${count === 1 ? 'device' : 'devices'}`,
    (count: number) => `在 ${count} 台设备上运行`,
  ],
  runOnTicked: ['Run on ticked devices', '在勾选的设备上运行'],
  needsTick: ['Tick a device that is free', '请勾选空闲的设备'],
  taskOnEach: [
    (name: string) => `The task "${name}", on each`,
    (name: string) => `每台都运行任务 ${name}`,
  ],
  suiteShared: [
    (name: string) => `The suite "${name}", shared among them`,
    (name: string) => `分担运行套件 ${name}`,
  ],
  suiteOnEach: [
    (name: string) => `The suite "${name}", on each`,
    (name: string) => `每台都运行套件 ${name}`,
  ],
  noSuite: ['Open a suite on the left to run it here', '在左侧打开套件后可在此运行'],
  stopAll: ['Stop all', '全部停止'],
});

/** Every device side by side. Its streams end when another tab is chosen. */
export function WallView(): ReactNode {
  const listing = useListing();
  const tiles = useTiles(listing?.devices ?? []);
  const unticked = useWall((wall) => wall.unticked);
  const ids = tiles.map(({ id }) => id);
  const busy = useWall(
    useShallow(({ activities }) => ids.filter((id) => isBusy(activities.get(id)))),
  );
  // A second listing of one phone would put two runs on it.
  const free = tiles
    .filter(({ id, isReady, listed }) => isReady && !listed?.same_as && !busy.includes(id))
    .map(({ id }) => id);
  const ticked = free.filter((id) => !unticked.includes(id));

  return (
    <div className="pane wall">
      <div className="toolbar">
        <RunMenu devices={ticked} />
        {busy.length > 0 && (
          <Button kind="danger" icon={Square} onClick={() => attempt(stopDevices(busy))}>
            {text.stopAll}
          </Button>
        )}
        <span className="grow" />
        <Button icon={Plus} onClick={() => keepTile(anotherSimulator(ids))}>
          {text.add}
        </Button>
      </div>
      {listing && tiles.length === 0 ? (
        <Empty icon={LayoutGrid} hint={text.none}>
          {listing.problem && (
            <Button onClick={() => runAction('device.choose')}>{text.needsAdb}</Button>
          )}
        </Empty>
      ) : (
        <ul className="scroll wall-tiles" aria-label={text.devices}>
          {tiles.map((tile) => (
            <Tile
              key={tile.id}
              device={tile}
              isTicked={ticked.includes(tile.id)}
              isFree={free.includes(tile.id)}
            />
          ))}
        </ul>
      )}
    </div>
  );
}

function RunMenu({ devices }: { devices: string[] }): ReactNode {
  const task = useEditor(({ name }) => name);
  const suite = useSuite(({ name }) => name);
  // The workbench follows one suite at a time, as its one run.
  const disabled = useIsRunning();
  const items: MenuItem[] = [];
  if (task !== null) {
    items.push({ label: text.taskOnEach(task), run: () => attempt(startTaskOnEach(devices)) });
  }
  if (suite === null) {
    items.push({ label: text.noSuite, disabled: true, run: () => {} });
  } else {
    const start = (each: boolean) => (): void => attempt(startSuiteOn({ devices, each }));
    items.push(
      { label: text.suiteShared(suite), disabled, run: start(false) },
      { label: text.suiteOnEach(suite), disabled, run: start(true) },
    );
  }

  const hasNone = devices.length === 0;
  return (
    <Menu items={items}>
      <Button icon={Play} disabled={hasNone} title={hasNone ? text.needsTick : undefined}>
        {hasNone ? text.runOnTicked : text.runOn(devices.length)}
        <ChevronDown aria-hidden />
      </Button>
    </Menu>
  );
}

import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startSimulator } from '../../../simulator/testing/running-simulator.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { act, taskOf } from '../../../testing/task-parts.ts';
import { unstoppable } from '../../base/waiting.ts';
import { invoke } from '../gate.ts';
import { ShownDevices } from '../live/shown-devices.ts';
import { PLACEHOLDER_JAR } from '../simulator-process.ts';
import { Workspace } from '../workspace.ts';
import { Wall } from './wall.ts';

async function openWall() {
  const { serverPort: port } = await startSimulator('serial=desk,size=128x256,start=launcher');
  const project = scratchFolder({
    'task_definitions/long.json': taskOf({ Linger: act('none', {}, { post_delay_ms: 60_000 }) }),
    'config.yaml': { findings: { video_after_s: 0 } },
  });
  const adb = { host: '127.0.0.1', port, program: join(project, 'no-adb') };
  const settings = { adb, scrcpyServer: PLACEHOLDER_JAR };
  const workspace = await Workspace.open({ project, settings });
  onTestFinished(() => workspace.close());
  const call = { workspace, signal: unstoppable(), report() {} };
  return { wall: workspace.service(Wall), call };
}

it('starts on the devices that can be had, and a refusal leaves a run where it is', async () => {
  const { wall, call } = await openWall();
  const start = async (devices) =>
    (await invoke('wall.start', { task: 'long', devices }, call)).refusals;

  expect(await start(['gone', 'desk'])).toEqual([
    { device_id: 'gone', message: expect.stringContaining('gone is not connected') },
  ]);
  expect(await start(['desk'])).toEqual([
    { device_id: 'desk', message: expect.stringContaining('busy with a run of "long"') },
  ]);
  expect(wall.activities).toMatchObject([{ device_id: 'desk', state: 'running', last: null }]);

  await invoke('wall.stop', { devices: ['gone', 'desk'] }, call);
  const last = { verdict: 'stopped', report_url: expect.stringMatching(/report\.html$/) };
  expect(wall.activities).toMatchObject([{ state: 'ended', last }]);
});

it("a tile's picture does not make its device the one that agents work on", async () => {
  const { call } = await openWall();
  const stop = new AbortController();
  let shown;
  const report = () => {
    shown = call.workspace.service(ShownDevices).latest ?? 'none';
    stop.abort();
  };
  const input = { device_id: 'desk', view_only: true };
  await invoke('mirror.watch', input, { ...call, signal: stop.signal, report }).catch(() => {});
  expect(shown).toBe('none');
});

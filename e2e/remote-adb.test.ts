import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startSimulator } from '../simulator/testing/running-simulator.ts';
import { playproof, runArguments } from '../testing/cli.ts';
import { portWithoutAdb } from '../testing/no-adb.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { act, taskOf } from '../testing/task-parts.ts';

it('lists and plays the phones of remote adb servers, also where they share a serial', async () => {
  const [here, there] = await Promise.all([startSimulator(), startSimulator()]);
  const adb_servers = {
    shelf: `127.0.0.1:${there.serverPort}`,
    attic: `127.0.0.1:${await portWithoutAdb()}`,
  };
  const home = scratchFolder({ 'settings.json': { download_scrcpy_server: false, adb_servers } });
  const options = {
    adbPort: here.serverPort,
    env: { PLAYPROOF_SETTINGS: join(home, 'settings.json') },
  };
  const run = runArguments(taskOf({ Tap: act('click', { x: 5, y: 7 }) }));

  const [listed, played, unknown] = await Promise.all([
    playproof(['devices'], options),
    playproof([...run, '--device', 'sim-0001@shelf'], options),
    playproof([...run, '--device', 'sim-0001@cellar'], options),
  ]);
  expect(listed.json).toMatchObject({
    devices: [{ device_id: 'sim-0001' }, { device_id: 'sim-0001@shelf', state: 'device' }],
    unreachable: [expect.stringContaining('"attic"')],
  });
  expect(played.json).toMatchObject({ status: 'completed', device: 'sim-0001@shelf' });
  expect(await there.process.inputs(1)).toMatchObject([{ x: 5, y: 7 }]);
  expect(await here.process.inputs(0)).toEqual([]);
  expect(unknown).toMatchObject({ code: 3, stderr: expect.stringContaining('no "cellar"') });
});

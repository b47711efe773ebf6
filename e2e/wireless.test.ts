import { expect, it } from 'vitest';
import { startSimulator } from '../simulator/testing/running-simulator.ts';
import { playproof } from '../testing/cli.ts';
import { scratchFolder } from '../testing/scratch.ts';

// The simulator's adb server only compares addresses, so nothing here is dialled.

it('finds a phone by mDNS, and switches one from USB', async () => {
  const { serverPort: adbPort, adbdPort } = await startSimulator();
  const address = `127.0.0.1:${adbdPort}`;
  const { found } = (await playproof(['wireless', 'find'], { adbPort })).json;
  expect(found).toEqual([{ address, name: expect.stringMatching(/^adb-/), for: 'connect' }]);

  const switched = await playproof(['wireless', 'switch', '--port', String(adbdPort)], { adbPort });
  expect(switched.json).toEqual({ ok: true, address, message: `connected to ${address}` });
});

it("connects to the config's phones, at the port that they now announce", async () => {
  const { serverPort: adbPort, adbdPort } = await startSimulator();
  const project = scratchFolder({
    'config.yaml': 'adb:\n  wireless: ["127.0.0.1:9", phone.invalid]',
  });
  const { devices } = (await playproof(['devices', '--project', project], { adbPort })).json;
  expect(devices.map(({ device_id }) => device_id)).toEqual(['sim-0001', `127.0.0.1:${adbdPort}`]);
  expect(devices.map(({ same_as }) => same_as)).toEqual([null, 'sim-0001']);

  const args = ['call', 'app.foreground', '--project', project, '--device', 'phone.invalid:5555'];
  const { code, json } = await playproof(args, { adbPort });
  expect([code, json.error]).toEqual([
    3,
    expect.stringContaining('adb.wireless: failed to connect'),
  ]);
});

import { expect, it } from 'vitest';
import { startSimulator } from '../simulator/testing/running-simulator.ts';
import { playproof } from '../testing/cli.ts';

it('taps neither a disabled row nor its likeness', async () => {
  const { serverPort: adbPort } = await startSimulator('start=launcher');
  await playproof(['do', 'launch dev.playproof.music', 'wait_for "Harbor Fog"'], { adbPort });
  const phrase = JSON.stringify({ phrase: 'tap Harbor Fog' });
  const { json } = await playproof(['call', 'device.phrase', phrase], { adbPort });
  expect(json.error).toBe('Nothing was tapped: "Harbor Fog" is there, but disabled.');
});

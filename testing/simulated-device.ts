import { onTestFinished } from 'vitest';
import { unstoppable } from '../core/base/waiting.ts';
import { AdbServer } from '../core/device/adb/adb-server.ts';
import { Device } from '../core/device/device.ts';
import { type SimulatorProcess, startSimulator } from '../simulator/testing/running-simulator.ts';

const PATIENCE_MS = 20_000;

/** A simulated phone, opened without a video stream. */
export async function openSimulatedDevice(
  options = '',
): Promise<{ device: Device; adb: AdbServer; simulator: SimulatorProcess }> {
  const { serverPort: port, process: simulator } = await startSimulator(options);
  const settings = { host: '127.0.0.1', port, isOthers: true, timeoutMs: PATIENCE_MS };
  const adb = await AdbServer.reach(settings, unstoppable());
  const device = new Device(adb, 'sim-0001', { reconnectMs: PATIENCE_MS, stream: null });
  onTestFinished(() => device.close());
  return { device, adb, simulator };
}

import { PlayproofError } from '../../../core/base/errors.ts';
import { abortable } from '../../../core/base/waiting.ts';
import { PLACEHOLDER_JAR, SimulatorProcess } from '../../../core/commands/simulator-process.ts';
import type { Invocation } from '../invocation.ts';

/** Runs until it is stopped. */
export async function sim(
  { terminal, signal }: Invocation,
  options: string,
  port: number,
): Promise<never> {
  const simulator = await SimulatorProcess.start(options, signal, port);
  try {
    const { adbdPort, serverPort } = simulator.address;
    const address = `127.0.0.1:${adbdPort}`;
    terminal.say(`A simulated phone is listening on ${address}. Ctrl-C stops it.

  adb connect ${address}
  playproof run smoke --device ${address}

It takes any file for the scrcpy server. To stream without downloading the real one, set
  SCRCPY_SERVER_PATH=${PLACEHOLDER_JAR}
Without adb, reach its own adb server instead: set
  ANDROID_ADB_SERVER_PORT=${serverPort}`);
    terminal.result({ address, adb_server_port: serverPort, scrcpy_server: PLACEHOLDER_JAR });

    await abortable(simulator.exited, signal);
    throw new PlayproofError('device-lost', 'The simulator has stopped. Start it again.');
  } finally {
    await simulator.close();
  }
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installedPath } from '../core/base/installation.ts';
import { unstoppable } from '../core/base/waiting.ts';
import type { Call } from '../core/commands/command.ts';
import { PLACEHOLDER_JAR, SimulatorProcess } from '../core/commands/simulator-process.ts';
import { Workspace } from '../core/commands/workspace.ts';
import { writeFiles } from './write-files.ts';

export interface ShelvedPhone {
  /** Its `device_id`. */
  id: string;
  simulator: SimulatorProcess;
}

/** Simulated phones, each behind a remote adb server of its own, and one open project that uses them. */
export interface Shelf {
  phones: ShelvedPhone[];
  folder: string;
  call: Call;
  close(): Promise<void>;
}

export interface ShelfOptions {
  /** The simulator's options, for each phone. */
  phones: string[];
  /** JSON files by their paths. The project has the demo's templates. */
  files: Record<string, object>;
  config?: object;
}

export async function openShelf({ phones, files, config }: ShelfOptions): Promise<Shelf> {
  const folder = mkdtempSync(join(tmpdir(), 'playproof-shelf-'));
  const templates = { dir: installedPath('assets', 'templates') };
  writeFiles(folder, { ...files, 'config.yaml': { templates, ...config } });
  const signal = unstoppable();
  const simulators = await Promise.all(phones.map((each) => SimulatorProcess.start(each, signal)));
  const adbServers = simulators.map(({ address }, place) => ({
    name: `host${place + 1}`,
    host: '127.0.0.1',
    port: address.serverPort,
    isOthers: true as const,
  }));
  const adb = { host: '127.0.0.1', port: 1, isOthers: true };
  const settings = { adb, adbServers, scrcpyServer: PLACEHOLDER_JAR };
  const workspace = await Workspace.open({ project: folder, settings });
  return {
    folder,
    phones: simulators.map((simulator, place) => ({
      id: `${simulator.address.serial}@host${place + 1}`,
      simulator,
    })),
    call: { workspace, signal, report: () => {} },
    async close() {
      await workspace.close();
      await Promise.all(simulators.map((simulator) => simulator.close()));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

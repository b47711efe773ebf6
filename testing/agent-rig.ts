import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Agent, httpAgent, stdioAgent } from './agent.ts';
import { filesUnder, scratchFolder } from './scratch.ts';
import { demoProject, serveProject, workbenchArguments } from './workbench.ts';
import type { Files } from './write-files.ts';

export { GAME } from '../simulator/testing/running-simulator.ts';
export const NOTES = 'dev.playproof.notes';

export interface RigOptions {
  transport?: 'stdio' | 'http';
  /** The simulator's options. */
  sim?: string;
  /** The user's own. */
  settings?: object;
  /** Beside those settings. */
  home?: Files;
  /** On top of the demo project. */
  files?: Files;
  flags?: string[];
  env?: NodeJS.ProcessEnv;
}

/** A line of the simulator's own log. */
export interface Heard {
  kind: string;
  argv?: string[];
  text?: string;
}

export interface Rig {
  agent: Agent;
  project: string;
  home: string;
  /** The workbench's address, over HTTP. */
  url: string;
  env: NodeJS.ProcessEnv;
  /** All that the simulator's shell has run, and all input that it has received. */
  heard: () => Heard[];
  inputs: () => Heard[];
  audit: () => Record<string, unknown>[];
}

const SHELL_KINDS = new Set(['exec', 'redirect', 'shell_error']);

/** The official client, the real Playproof, a copy of the demo project and a simulator. */
export async function rig(options: RigOptions = {}): Promise<Rig> {
  const { transport = 'stdio', sim, settings, files, flags = [] } = options;
  const project = demoProject({ 'config.yaml': { findings: { video_after_s: 0 } }, ...files });
  const home = scratchFolder({
    'settings.json': { download_scrcpy_server: false, ...settings },
    ...options.home,
  });
  const env = { PLAYPROOF_SETTINGS: join(home, 'settings.json'), ...options.env };
  const log = join(home, 'phone.jsonl');
  const device = `sim:${[`log=${log}`, 'log_shell=on', sim].filter(Boolean).join(',')}`;

  const url = transport === 'http' ? (await serveProject(project, { device, env })).url : '';
  const agent = url
    ? await httpAgent(url, { hasToken: true })
    : await stdioAgent([...workbenchArguments(project, { device }), ...flags], { env });
  const heard = (): Heard[] => (existsSync(log) ? linesOf<Heard>(log) : []);
  return {
    agent,
    project,
    home,
    url,
    env,
    heard,
    inputs: () => heard().filter(({ kind }) => !SHELL_KINDS.has(kind)),
    audit: () => filesUnder(project, /^audit-.*\.jsonl$/).flatMap(linesOf<Record<string, unknown>>),
  };
}

function linesOf<Line>(file: string): Line[] {
  const lines = readFileSync(file, 'utf8').split('\n').slice(0, -1);
  return lines.map((line) => JSON.parse(line) as Line);
}

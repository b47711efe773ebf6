import { shapes } from '../../device/shell/command-shapes.ts';
import type { Call } from '../command.ts';
import { permit } from '../policy.ts';

/** For a dry run, which refuses what the real call would. */
export async function planForApp(app: string, call: Call, lines: string[]): Promise<string[]> {
  await permit(call, { package: app });
  return lines;
}

export function planLaunch(
  { package: app, restart = false }: { package: string; restart?: boolean },
  call: Call,
): Promise<string[]> {
  return planForApp(app, call, [
    ...(restart ? [shapes.forceStop(app).line] : []),
    shapes.resolveLauncher(app).line,
    shapes.startActivity(`${app}/LAUNCHER_ACTIVITY`).line,
  ]);
}

export function planStop({ package: app }: { package: string }, call: Call): Promise<string[]> {
  return planForApp(app, call, [shapes.forceStop(app).line]);
}

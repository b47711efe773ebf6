import { isSystemApp } from '../device/apps.ts';
import type { Crew } from './crew.ts';

/** With a wrong name for the game, its crashes pass as another app's. So the run says so. */
export async function noticeAbsentApp(crew: Crew, signal: AbortSignal): Promise<void> {
  const { phone, processes, crashes, journal } = crew;
  if (!phone.log || processes.hasSeenApp || crashes.hasBlamedApp) return;
  const named = await crew.app.packages;
  if (named.length === 0) return;

  const answers = await Promise.all([
    phone.apps.foreground(signal),
    ...named.map((app) => phone.apps.pidsOf(app, signal)),
  ]).catch(() => undefined);
  // A phone that does not answer proves nothing.
  if (!answers) return;
  const [inFront, ...pids] = answers;
  if (pids.flat().length > 0 || named.some((app) => app === inFront)) return;

  const instead = inFront === null || isSystemApp(inFront) ? '' : `, and ${inFront} is in front`;
  journal.notice(
    'app-not-seen',
    `Only crashes of ${named.join(' or ')} count, but it was not seen running${instead}. ` +
      `Check the task's "package", or scene.game_packages in config.yaml.`,
  );
}

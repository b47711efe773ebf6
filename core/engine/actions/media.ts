import type { MediaSession } from '../../device/media-sessions.ts';
import { ALL_WORDS_SCORE, scoreQuery } from '../../model/query-score.ts';
import type { ParamsOf } from '../../model/task/built-in-actions.ts';
import { failure, type Toolkit } from './toolkit.ts';

const ASK_GAP_MS = 300;

/** Asks the system, because a screen can show a song that is not heard. */
export async function playing(kit: Toolkit, params: ParamsOf<'playing'>): Promise<void> {
  const { phone, clock, signal } = kit.crew;
  const { expected, package: app = kit.crew.app.current, timeout_ms } = params;
  const isWanted = (session: MediaSession): boolean =>
    session.state === 'playing' &&
    (app === null || session.package === app) &&
    (expected === undefined || isSong(expected, session));

  for (const deadline = clock.now() + timeout_ms; ; await kit.pause(ASK_GAP_MS)) {
    const sessions = await phone.apps.mediaSessions(signal);
    const found = sessions.find(isWanted);
    if (found) return void kit.lines.push(describe(found));
    await kit.heedFindings();
    if (clock.now() < deadline) continue;

    const wanted = expected === undefined ? 'Nothing is playing' : `"${expected}" is not playing`;
    const others = sessions.filter(({ state }) => state !== 'none').map(describe);
    const instead = others.join(' ') || 'No app has a song loaded.';
    throw failure(`${wanted}${app ? ` in ${app}` : ''} after ${timeout_ms} ms. ${instead}`);
  }
}

/** Android lists title, artist and album. An album often has the name of just one of its songs. */
function isSong(query: string, { description }: MediaSession): boolean {
  const parts = description.split(', ');
  const fits = (texts: string[]): boolean => scoreQuery(query, texts) >= ALL_WORDS_SCORE;
  if (parts.length < 3) return fits(parts);
  return fits(parts.slice(0, -1)) || (fits(parts) && scoreQuery(query, parts.slice(0, 1)) > 0);
}

function describe({ package: app, state, description }: MediaSession): string {
  return `${app}: ${state}${description && ` "${description}"`}.`;
}

import type { Phone } from '../../phone/phone.ts';
import { sinceBoot } from '../../phone/proc.ts';

interface Session {
  tag: string;
  packageName: string;
  pid: number;
  state: string;
  metadata: string;
}

/** Every phone has this one, above the stack. */
const TELECOM: Session = {
  tag: 'HeadsetMediaButton',
  packageName: 'com.android.server.telecom',
  pid: 1290,
  state: 'null',
  metadata: 'null',
};

export function dumpMediaSessions({ processes }: Phone): string[] {
  const sessions = processes.all.flatMap(
    ({ surface: { playback }, packageName, pid }): Session[] => {
      if (!playback) return [];
      const { title, artist, album, isPlaying, startedAt } = playback;
      const state =
        `PlaybackState {state=${isPlaying ? 3 : 2}, position=0, buffered position=30000, ` +
        `speed=${isPlaying ? '1.0' : '0.0'}, updated=${Math.round(sinceBoot(startedAt))}, ` +
        'actions=823, custom actions=[], active item id=0, error=null}';
      const metadata = `size=6, description=${title}, ${artist}, ${album}`;
      return [{ tag: 'Player', packageName, pid, state, metadata }];
    },
  );
  return [
    'MEDIA SESSION SERVICE (dumpsys media_session)',
    '',
    '2 sessions listeners.',
    `Global priority session is ${nameOf(TELECOM)}`,
    ...describe(TELECOM).map((line) => `  ${line}`),
    'User Records:',
    'Record for full_user=0',
    `  Media button session is ${sessions[0] ? nameOf(sessions[0]) : 'null'}`,
    `  Sessions Stack - have ${sessions.length} sessions:`,
    ...sessions.flatMap(describe).map((line) => `    ${line}`),
    'Audio playback (lastly played comes first)',
    ...sessions.map(({ packageName }) => `  uid=10214 packages=${packageName} `),
  ];
}

function nameOf({ packageName, tag }: Session): string {
  return `${packageName}/${tag} (userId=0)`;
}

function describe(session: Session): string[] {
  const isApp = session !== TELECOM;
  return [
    `${session.tag} ${nameOf(session)}`,
    `  ownerPid=${session.pid}, ownerUid=${isApp ? 10214 : 1000}, userId=0`,
    `  package=${session.packageName}`,
    '  launchIntent=null',
    '  mediaButtonReceiver=null',
    `  active=${isApp}`,
    `  flags=${isApp ? 3 : 65537}`,
    '  rating type=0',
    `  controllers: ${isApp ? 2 : 0}`,
    `  state=${session.state}`,
    '  volumeType=1, controlType=2, max=0, current=0',
    `  metadata: ${session.metadata}`,
    '  queueTitle=null, size=0',
  ];
}

import { expect, it } from 'vitest';
import { deviceOutputs } from '../../testing/device-output.ts';
import { parseMediaSessions } from './media-sessions.ts';

it("reads the newer spelling of a state, and leaves out the telephone's session", () => {
  const lines = [
    '    package=com.android.server.telecom',
    '  Sessions Stack - have 1 sessions:',
    '      package=a.player',
    '      active=true',
    '      state=PlaybackState {state=PAUSED(2), position=7}',
    '      metadata: size=3, description=Salt, Smoke, null, null',
  ];
  expect(parseMediaSessions(lines.join('\r\n'))).toEqual([
    { package: 'a.player', state: 'paused', description: 'Salt, Smoke' },
  ]);
});

it.each(deviceOutputs('dumpsys-media-session'))('reads $name', ({ text, expected }) => {
  expect(parseMediaSessions(text)).toEqual(
    expected.sessions.map((session) => ({
      package: session.package,
      state: session.state === 3 ? 'playing' : 'none',
      description: session.description ?? '',
    })),
  );
});

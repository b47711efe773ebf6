const STATES = [
  'none',
  'stopped',
  'paused',
  'playing',
  'fast-forwarding',
  'rewinding',
  'buffering',
  'error',
];

export interface MediaSession {
  package: string;
  /** Such as `playing` or `paused`. A session that is "active" need not be playing. */
  state: string;
  /** The title, the artist and the album, with commas between. Empty where the app tells none. */
  description: string;
}

/** Reads `dumpsys media_session`. The telephone's own session, above the stacks, is left out. */
export function parseMediaSessions(text: string): MediaSession[] {
  const start = text.indexOf('Sessions Stack');
  if (start < 0) return [];
  const [, ...blocks] = text.slice(start).split(/^[ \t]*package=/m);
  return blocks.map((block) => {
    const code = /PlaybackState \{state=(?:[A-Z_]+\()?(\d+)/.exec(block)?.[1] ?? 0;
    const description = /^[ \t]*metadata: ?size=\d+, description=(.*)/m.exec(block)?.[1] ?? '';
    return {
      package: /^\S*/.exec(block)?.[0] ?? '',
      state: STATES[Number(code)] ?? 'changing tracks',
      description: description
        .split(', ')
        .filter((part) => part !== 'null')
        .join(', '),
    };
  });
}

import { useEffect, useState } from 'react';
import type { OutputOf } from '../../core/commands/table.ts';
import { call } from '../backend/client.ts';
import { useDevice } from '../state/device.ts';

export type Verdict = OutputOf<'scene.classify'>;

const GAP_MS = 500;

/** The scene that the mirror shows, for as long as it is live. */
export function useCurrentScene(): Verdict | undefined {
  const device_id = useDevice(({ id, status }) => (status === 'live' ? id : null));
  const [verdict, setVerdict] = useState<Verdict>();

  useEffect(() => {
    if (device_id === null) return undefined;
    const leaving = new AbortController();
    let timer = 0;
    const look = async (): Promise<void> => {
      const { signal } = leaving;
      // The mirror tells of a device's trouble.
      const seen = await call('scene.classify', { device_id }, { signal }).catch(() => undefined);
      if (signal.aborted) return;
      setVerdict(seen);
      timer = window.setTimeout(() => void look(), GAP_MS);
    };
    void look();
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [device_id]);

  return device_id === null ? undefined : verdict;
}

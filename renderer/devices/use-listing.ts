import { useEffect, useState } from 'react';
import type { UpdateOf } from '../../core/commands/table.ts';
import { watch } from '../backend/client.ts';

export type Listing = UpdateOf<'device.watch'>;
export type ListedPhone = Listing['devices'][number];

/** What adb lists, as it changes. Undefined until it has answered. */
export function useListing(): Listing | undefined {
  const [listing, setListing] = useState<Listing>();
  useEffect(
    () => watch('device.watch', {}, setListing, (problem) => setListing({ devices: [], problem })),
    [],
  );
  return listing;
}

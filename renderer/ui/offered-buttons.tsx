import type { ReactNode } from 'react';
import { useOffered } from '../state/actions.ts';
import { ActionButton } from './action-button.tsx';

/** An icon for each of these actions that is on offer. */
export function OfferedButtons({ ids }: { ids: string[] }): ReactNode {
  return useOffered(ids).map((action) => <ActionButton key={action.id} action={action} />);
}

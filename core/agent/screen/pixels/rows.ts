import { type Draft, isWordy } from '../../../hierarchy/describe/draft.ts';
import { centerOf, sizeOf } from '../../../model/geometry.ts';

interface Row {
  head: Draft;
  rest: Draft[];
}

/**
 * Finds lists in what was read: captions that start in one column, each with more to its right.
 * What stands beside a caption is then known by it, as a price is by its item.
 */
export function markRows(drafts: Draft[]): void {
  const rows = drafts
    .filter(({ role, label }) => role === 'text' && isWordy(label))
    .filter((head) => !drafts.some((other) => isWordy(other.label) && isRightOf(other, head)))
    .map((head): Row => ({ head, rest: drafts.filter((other) => isRightOf(head, other)) }));
  const full = rows.filter(({ rest }) => rest.length > 0);

  for (const { head, rest } of rows) {
    if (full.filter((other) => startTogether(head, other.head)).length < 2) continue;
    head.isListed = true;
    for (const draft of rest) Object.assign(draft, { isListed: true, row: head.label });
  }
}

function isRightOf({ bbox: left }: Draft, { bbox: right }: Draft): boolean {
  const [, y] = centerOf(right);
  return right[0] >= left[2] && y >= left[1] && y < left[3];
}

function startTogether({ bbox: a }: Draft, { bbox: b }: Draft): boolean {
  return Math.abs(a[0] - b[0]) <= sizeOf(a).height / 2;
}

/** Whether the journeys that `npm test` plays once are also played in their other variants. */
export const playsVariants = process.env.PLAYPROOF_VARIANTS === '1';

/** Rows for an `each`, which only `npm run bench variants` plays. */
export function variants<Row>(...rows: Row[]): Row[] {
  return playsVariants ? rows : [];
}

import type { Claim } from '../profile/hooks/Claim';

/**
 * The first row that is sure to clash with a claim, or else the first that may.
 *
 * @param rows - those whose claims overlap it
 */
export function worstCompetitor<Row extends { claim: Claim }>(
  claim: Claim,
  rows: Iterable<Row>,
  competes: (row: Row) => boolean,
): Row | undefined {
  let doubtful: Row | undefined;
  for (const row of claim.amount ? [] : rows) {
    if (competes(row)) {
      if (claim.onlyIf || !row.claim.onlyIf) {
        return row;
      }
      doubtful ??= row;
    }
  }
  return doubtful;
}

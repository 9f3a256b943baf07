import range from 'lodash/range';
import { overlap } from './compareClaims';
import type { Claim } from '../profile/hooks/Claim';

/** A range is filed under each /24 that it touches, unless those are more than this. */
const MAX_BLOCKS = 16;
const WIDE = -1;

function blocksOf([first, last]: [number, number]): number[] | undefined {
  const [from, to] = [first >>> 8, last >>> 8];
  return to - from < MAX_BLOCKS ? range(from, to + 1) : undefined;
}

/** Finds the claims that overlap one, without looking at the others. */
export class ClaimTable<Row extends { claim: Claim }> {
  private readonly things = new Map<string | number, Row[]>();
  private readonly blocks = new Map<string | number, Row[]>();

  add(row: Row): void {
    const [buckets, keys] = this.placesOf(row.claim);
    for (const key of keys) {
      const bucket = buckets.get(key);
      if (bucket) {
        bucket.push(row);
      } else {
        buckets.set(key, [row]);
      }
    }
  }

  /** @param row - one that was added */
  delete(row: Row): void {
    const [buckets, keys] = this.placesOf(row.claim);
    for (const key of keys) {
      const bucket = buckets.get(key) ?? [];
      bucket.splice(bucket.indexOf(row), 1);
      if (bucket.length === 0) {
        buckets.delete(key);
      }
    }
  }

  /** Lazy, as thousands may share one. A range can come more than once. */
  *overlapping(claim: Claim): Generator<Row> {
    const [buckets, [first, ...more]] = this.placesOf(claim);
    const keys = first === WIDE ? buckets.keys() : [first, ...more, WIDE];
    for (const key of keys) {
      for (const row of buckets.get(key) ?? []) {
        if (overlap(claim, row.claim)) {
          yield row;
        }
      }
    }
  }

  private placesOf(
    claim: Claim,
  ): [Map<string | number, Row[]>, (string | number)[]] {
    return claim.range
      ? [this.blocks, blocksOf(claim.range) ?? [WIDE]]
      : [this.things, [claim.what]];
  }
}

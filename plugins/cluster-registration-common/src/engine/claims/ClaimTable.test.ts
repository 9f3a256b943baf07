import fc from 'fast-check';
import { ClaimTable } from './ClaimTable';

const range = fc
  .tuple(
    fc.constantFrom(0, 2 ** 31 - 3000, 2 ** 32 - 20_000),
    fc.nat(6000),
    fc.oneof(fc.nat(300), fc.nat(9000)),
  )
  .map(([base, from, length]) => ({
    claim: { what: 'addresses', range: [base + from, base + from + length] },
  }));

it('finds just the ranges that a comparison with each one finds', () => {
  fc.assert(
    fc.property(
      fc.array(range),
      fc.array(range),
      range,
      (kept, gone, { claim }) => {
        const table = new ClaimTable();
        [...gone, ...kept].forEach(row => table.add(row));
        gone.forEach(row => table.delete(row));
        const found = new Set(table.overlapping(claim));
        const expected = kept.filter(
          ({
            claim: {
              range: [first, last],
            },
          }) =>
            Math.max(first, claim.range[0]) <= Math.min(last, claim.range[1]),
        );
        expect(found).toEqual(new Set(expected));
      },
    ),
    { seed: 13, numRuns: 300 },
  );
});

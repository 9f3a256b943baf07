/** A fleet's size. `BENCH_SCALE=0.1` makes it a tenth, to try a benchmark quickly. */
export function scaled(size: number): number {
  return Math.round(size * Number(process.env.BENCH_SCALE ?? 1));
}

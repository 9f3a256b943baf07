import type { Measurement, Ratio } from './Benchmark';

function valueOf({ numerator, denominator }: Ratio): number {
  return numerator.value / denominator.value;
}

export function meetsTarget(ratio: Ratio): boolean {
  return 'atMost' in ratio.target
    ? valueOf(ratio) <= ratio.target.atMost
    : valueOf(ratio) >= ratio.target.atLeast;
}

export function describeRatio(ratio: Ratio): string {
  const { title, unit, numerator, denominator, target } = ratio;
  const bound =
    'atMost' in target
      ? `at most ${target.atMost}`
      : `at least ${target.atLeast}`;
  const show = ({ label, value }: Measurement): string =>
    `       ${label}: ${Number(value.toPrecision(3))} ${unit}`;
  return [
    `${meetsTarget(ratio) ? 'ok  ' : 'MISS'} ${title}: ${valueOf(ratio).toFixed(2)}× (target: ${bound}×)`,
    show(numerator),
    show(denominator),
  ].join('\n');
}

import type { Figure, Measurement } from './Benchmark';

export const TABLE_HEAD =
  '| Figure | Measured | Target | From |\n| --- | --- | --- | --- |';

function valueOf(figure: Figure): number {
  return 'value' in figure
    ? figure.value
    : figure.numerator.value / figure.denominator.value;
}

export function meetsTarget(figure: Figure): boolean {
  const { target } = figure;
  if (!target) {
    return true;
  }
  return 'atMost' in target
    ? valueOf(figure) <= target.atMost
    : valueOf(figure) >= target.atLeast;
}

export function formatAmount(value: number, unit: string): string {
  const digits = value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
  return unit === '×' ? `${digits}×` : `${digits} ${unit}`.trim();
}

function originOf(figure: Figure): string {
  const show = ({ label, value }: Measurement): string =>
    `${label}: ${formatAmount(value, figure.unit)}`;
  return 'value' in figure
    ? (figure.note ?? '')
    : `${show(figure.numerator)}; ${show(figure.denominator)}`;
}

/** A row of the table in docs/performance.md. */
export function tableRow(figure: Figure): string {
  const { title, target } = figure;
  const unit = 'value' in figure ? figure.unit : '×';
  const measured = [
    'gaveUp' in figure && figure.gaveUp && 'not within',
    formatAmount(valueOf(figure), unit),
    !meetsTarget(figure) && '**missed**',
  ];
  const bound =
    target &&
    ('atMost' in target
      ? `at most ${formatAmount(target.atMost, unit)}`
      : `at least ${formatAmount(target.atLeast, unit)}`);
  return `| ${title} | ${measured.filter(Boolean).join(' ')} | ${bound ?? ''} | ${originOf(figure)} |`;
}

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ['day', 86_400],
  ['hour', 3_600],
  ['minute', 60],
];

export function formatAge(milliseconds: number): string {
  const seconds = Math.max(1, milliseconds / 1000);
  const [unit, size] = UNITS.find(([, each]) => seconds >= each) ?? [
    'second',
    1,
  ];
  return new Intl.RelativeTimeFormat('en').format(
    -Math.floor(seconds / size),
    unit,
  );
}

import { asText } from './asText';

it.each([
  ...[
    '=1+1',
    '+1',
    '-2+3',
    '@SUM(A1)',
    ' =1',
    '\t=1',
    '\r=1',
    '＝1',
    "'quoted",
  ],
  ...['10.30', '1e3', '1E-3', '010', '.5', '1,000', '50%', '$5', '(3)'],
  ...['12:30', '1/2', '1-2', '2026-01-02', '2026-01-02T03:04:05Z', '10.1.12'],
  ...['mar-1', '1-dec', 'sept2', '3pm', 'true', 'FALSE', '#N/A', '10.131.103'],
])('keeps %j from being run or converted', cell => {
  expect(asText(cell)).toBe(`'${cell}`);
});

it.each([
  ...['', 'edge-1', '1edge', 'marketing-1', 'env=dev', '*.edge.example.org'],
  ...['10.31.103', '10.31.103.7', 'group:default/payments', 'a, "b"'],
])('leaves %j as it is', cell => {
  expect(asText(cell)).toBe(cell);
});

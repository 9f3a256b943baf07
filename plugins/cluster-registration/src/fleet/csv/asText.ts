const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n'])/;
const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const CONVERTED = new RegExp(
  `^\\s*(?:${[
    'true|false|#[a-z/0]+[!?]?',
    // Numbers, amounts, dates and times.
    '[($€£.,]*\\d[\\d\\s.,:/()%$€£+-]*(?:e[+-]?\\d+|t[\\d:.]+z?|[ap]m?)?',
    `(?:\\d+[\\s./-]*)?${MONTH}[\\s./,-]*\\d[\\d\\s./,-]*|\\d+[\\s./-]*${MONTH}`,
  ].join('|')})\\s*$`,
  'i',
);
// No spreadsheet takes these for a number or a date, unless the dots could group thousands.
const ADDRESS = /^\d{1,3}\.\d{1,3}\.(?:\d{3}|\d{1,3}\.\d{1,3})$/;
const THOUSANDS = /^\d{1,3}(?:\.\d{3})+$/;

/**
 * Puts an apostrophe before what a spreadsheet would run as a formula, or turn
 * into a number or a date. Quotes alone stop neither.
 */
export function asText(cell: string): string {
  const safeAddress = ADDRESS.test(cell) && !THOUSANDS.test(cell);
  // No number or date is this long, and the pattern need not try.
  const converted = cell.length < 400 && CONVERTED.test(cell) && !safeAddress;
  return FORMULA.test(cell) || converted ? `'${cell}` : cell;
}

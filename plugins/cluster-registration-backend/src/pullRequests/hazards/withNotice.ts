const START = '<!-- cluster-registration: notice -->';
const END = '<!-- cluster-registration: end of notice -->';
const NOTICE = new RegExp(`^${START}.*?${END}\\s*`, 's');

/**
 * A description that starts with these reasons not to merge, or without a notice if there are none.
 * Unlike a comment, it stands there once however many replicas write it, and can be taken back.
 *
 * @param reasons - in Markdown
 */
export function withNotice(body: string, reasons: string[]): string {
  const lines = [
    '⛔ **Do not merge this.** Mend it, or close it and make the request again.',
    '',
    ...reasons.map(reason => `- ${reason}`),
  ];
  const quote = lines.map(line => `> ${line}`.trim()).join('\n');
  const notice = reasons.length ? `${START}\n\n${quote}\n\n${END}\n\n` : '';
  return notice + body.replace(NOTICE, '');
}

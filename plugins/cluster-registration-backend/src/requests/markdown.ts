const MAX_INLINE_LENGTH = 1000;

function backticksAround(text: string, atLeast: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(Math.max(atLeast, ...runs.map(run => run.length + 1)));
}

/** In a one-line code span no host sees mentions, closing keywords, markup or quick actions. */
export function code(value: string): string {
  const line = value.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const text =
    line.length > MAX_INLINE_LENGTH
      ? `${line.slice(0, MAX_INLINE_LENGTH)}…`
      : line;
  const ticks = backticksAround(text, 1);
  const padding = text === '' || text.includes('`') ? ' ' : '';
  return ticks + padding + text + padding + ticks;
}

export function section(
  title: string,
  blocks: string[],
  separator: string = '\n',
): string[] {
  return blocks.length ? [`### ${title}`, blocks.join(separator)] : [];
}

export function codeBlock(text: string, language: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

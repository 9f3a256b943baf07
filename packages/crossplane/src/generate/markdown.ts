import { NOTICE } from './notice';

export const code = (text: string): string => `\`${text}\``;

/** For prose from a schema, where a `*` or a `<` is only a character. */
export const plain = (text: string): string => text.replace(/[*<_]/g, '\\$&');

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows]
    .map(
      cells =>
        `| ${cells.map(cell => cell.replaceAll('|', '\\|')).join(' | ')} |`,
    )
    .join('\n');
}

export function page(...blocks: string[]): string {
  return `${[`<!-- ${NOTICE} -->`, ...blocks].join('\n\n')}\n`;
}

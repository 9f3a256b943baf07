import {
  type Finding,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { upperFirst } from 'lodash';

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

// Every reference, link and piece of markup has a digit or a sign, but for a commit id in letters.
const PLAIN_WORD = /^(?![a-f]{7})\p{L}+(?:[’-]\p{L}+)*$/iu;

/** A sentence that may hold anybody's text. Its plain words read as prose, and all else goes into code spans. */
export function prose(sentence: string): string {
  const parts: { text: string; plain: boolean; stop: string }[] = [];
  for (const word of sentence.match(/"[^"]*"\S*|\S+/g) ?? []) {
    const [text, stop] = /.[.,;:]$/.test(word)
      ? [word.slice(0, -1), word.slice(-1)]
      : [word, ''];
    const plain = PLAIN_WORD.test(text);
    const last = parts.at(-1);
    if (last && !last.plain && !last.stop && !plain) {
      Object.assign(last, { text: `${last.text} ${text}`, stop });
    } else {
      parts.push({ text, plain, stop });
    }
  }
  const result = parts
    .map(({ text, plain, stop }) => (plain ? text : code(text)) + stop)
    .join(' ');
  return result.length > MAX_INLINE_LENGTH ? code(sentence) : result;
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

/** Findings quote users' text, so it stands in code spans. */
export function findingLine(finding: Finding): string {
  const needsAttention =
    finding.severity === 'warning' || finding.code === 'not-checked';
  return `${needsAttention ? '⚠️' : 'ℹ️'} ${prose(formatFinding(finding))}`;
}

export function passedLine(title: string): string {
  return `✅ ${upperFirst(title)}`;
}

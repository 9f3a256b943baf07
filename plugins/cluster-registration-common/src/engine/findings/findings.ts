import { closest, distance } from 'fastest-levenshtein';
import type { Finding } from './Finding';

export function hasErrors(findings: readonly Finding[]): boolean {
  return findings.some(finding => finding.severity === 'error');
}

/** One line that names the field, the problem and what to do. */
export function formatFinding({ path, message, hint }: Finding): string {
  return [path && `${path}:`, message, hint].filter(Boolean).join(' ');
}

/** The errors among the findings, a line each. */
export function formatErrors(findings: readonly Finding[]): string {
  return findings
    .filter(({ severity }) => severity === 'error')
    .map(formatFinding)
    .join('\n');
}

type FindingAt<Severity> = (
  path: string,
  code: string,
  message: string,
  hint?: string,
) => Finding & { severity: Severity };

function findingAt<Severity extends Finding['severity']>(
  severity: Severity,
): FindingAt<Severity> {
  return (path, code, message, hint) => ({
    severity,
    code,
    path,
    message,
    ...(hint && { hint }),
  });
}

export const errorAt = findingAt('error');
export const warningAt = findingAt('warning');
export const infoAt = findingAt('info');

/** Shows a user's value in a message: on one line, and not endlessly. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

/** A hint for a word that is close to one of the known ones. */
export function didYouMean(
  word: string,
  known: readonly string[],
): string | undefined {
  const simplify = (text: string): string =>
    text.slice(0, 100).toLowerCase().replace(/[-_]/g, '');
  const simplified = known.map(simplify);
  const nearest = closest(simplify(word), simplified);
  return known.length > 0 &&
    distance(simplify(word), nearest) <= Math.max(1, nearest.length / 3)
    ? `Did you mean ${quote(known[simplified.indexOf(nearest)])}?`
    : undefined;
}

/** A hint for a word that is not among the known ones. */
export function suggest(word: string, known: readonly string[]): string {
  return known.length === 0
    ? 'Remove it.'
    : (didYouMean(word, known) ?? `Choose from: ${known.join(', ')}.`);
}

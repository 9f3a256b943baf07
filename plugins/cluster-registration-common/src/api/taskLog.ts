import type { Finding } from '../engine/findings/Finding';

// A failed scaffolder task has no output, and keeps only its error's name and
// message. So an action writes a refusal's findings to the task's log.
const PREFIX = 'Findings as JSON: ';

export function formatFindingsLog(findings: Finding[]): string {
  return `${PREFIX}${JSON.stringify(findings)}`;
}

/** The reverse of {@link formatFindingsLog}, for a line that the scaffolder has led with its level. */
export function parseFindingsLog(line: string): Finding[] | undefined {
  const at = line.indexOf(PREFIX);
  try {
    const findings = at >= 0 && JSON.parse(line.slice(at + PREFIX.length));
    return Array.isArray(findings) ? findings : undefined;
  } catch {
    // The scaffolder masks secrets without regard to syntax.
    return undefined;
  }
}

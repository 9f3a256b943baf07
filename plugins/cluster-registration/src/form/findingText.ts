import {
  type Finding,
  isWithin,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** For where the field is evident, so without its path. */
export function findingText({ message, hint }: Finding): string {
  return hint ? `${message} ${hint}` : message;
}

/** The first error at a field or inside it. */
export function firstErrorAt(
  findings: Finding[],
  path: string,
): Finding | undefined {
  return findings.find(
    finding => finding.severity === 'error' && isWithin(finding.path, path),
  );
}

/** What stands in the way of a name. A rerun is harmless in CI, but in a form it is a mistake. */
export function nameProblem(findings: Finding[]): Finding | undefined {
  const merged = findings.find(({ code }) => code === 'already-merged');
  return merged
    ? {
        ...merged,
        message: `The name is already taken: ${merged.message}`,
        hint: 'Choose another name.',
      }
    : firstErrorAt(findings, 'metadata.name');
}

import type { Finding } from '../../findings/Finding';
import { formatFinding } from '../../findings/findings';

/** Says why a profile cannot be served. The findings' paths are keys of the profile. */
export class ProfileError extends Error {
  readonly name = 'ProfileError';

  static throwIfAny(findings: Finding[]): void {
    if (findings.length > 0) {
      throw new ProfileError(findings);
    }
  }

  constructor(readonly findings: Finding[]) {
    super(findings.map(formatFinding).join(' '));
  }
}

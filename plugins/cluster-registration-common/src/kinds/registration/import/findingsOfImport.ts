import type { Finding } from '../../../engine/findings/Finding';
import { acceptanceOf } from './notKept';
import type { ImportItem } from './types';

/** All findings in one list, each naming its cluster. */
export function findingsOfImport(items: ImportItem[]): Finding[] {
  return items.flatMap(({ name, findings }) =>
    findings.map(finding => {
      const acceptance =
        finding.severity === 'error' && acceptanceOf(name, finding);
      return {
        ...finding,
        message: `(${name}) ${finding.message}`,
        ...(acceptance && {
          hint: `To go ahead, list "${acceptance}" under accept.`,
        }),
      };
    }),
  );
}

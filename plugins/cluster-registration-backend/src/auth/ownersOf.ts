import { uniq } from 'lodash';
import type { TargetConfig } from '../config/readTargets';

/** The teams that may have resources in a namespace or, without one, in the target. */
export function ownersOf(
  { access }: TargetConfig,
  namespace: string | undefined,
): string[] {
  return uniq(
    access
      .filter(rule => !namespace || rule.namespaces.includes(namespace))
      .map(rule => rule.owner),
  );
}

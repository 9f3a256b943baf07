import {
  type Manifest,
  type Traits,
  isJsonObject,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { pickBy } from 'lodash';

/** A resource's own labels, and those that its profile finds in effect. */
export function labelsOf(
  { metadata }: Manifest,
  traits: Traits | undefined,
): Record<string, string> {
  // People can commit anything, and Crossplane adds labels of its own to what is live.
  const own = pickBy(
    isJsonObject(metadata.labels) ? metadata.labels : {},
    (_, key) => !key.startsWith('crossplane.io/'),
  );
  return pickBy(
    { ...own, ...traits?.labels },
    (value): value is string => typeof value === 'string',
  );
}

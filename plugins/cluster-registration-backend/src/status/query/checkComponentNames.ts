import { InputError } from '@backstage/errors';
import {
  type FleetFilter,
  type Profile,
  asksArgoCd,
  isComponentIn,
  quote,
  suggest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniq } from 'lodash';

/** A misspelt component would pass for one that is broken nowhere, or that runs nowhere. */
export function checkComponentNames(
  filter: FleetFilter,
  profiles: Profile[],
): void {
  const ids = profiles
    .flatMap(each => [each, ...Object.values(each.byTarget ?? {})])
    .flatMap(({ argoCd }) => argoCd?.components.map(({ id }) => id) ?? []);
  if (!asksArgoCd(filter) || ids.length === 0) {
    return;
  }
  const { component = [], version = [] } = filter;
  const stray = [...component, ...version.map(pair => pair.split('=')[0])].find(
    name => !ids.some(isComponentIn([name])),
  );
  if (stray !== undefined) {
    const known = stray.includes('.')
      ? ids
      : ids.map(id => id.replace(/^.*\./, ''));
    throw new InputError(
      `There is no component ${quote(stray)}. ${suggest(stray, uniq(known))}`,
    );
  }
}

import differenceBy from 'lodash/differenceBy';
import omit from 'lodash/omit';
import type { LiveResource } from '../manifest/types';
import type { Privilege } from '../profile/hooks/Privilege';
import type { ProfileContext } from '../profile/hooks/ProfileContext';
import type { Profile } from '../profile/Profile';
import { applyDefaults } from '../schema/applyDefaults';
import { crossplaneFields } from '../schema/definition/crossplaneFields';

function usedBy(
  manifest: LiveResource,
  profile: Profile,
  context: ProfileContext,
  previous?: LiveResource,
): Privilege[] {
  // Another Composition could do anything, with Crossplane's rights.
  const steering = crossplaneFields(profile.schema).filter(
    key =>
      key !== 'compositeDeletePolicy' && manifest.spec?.[key] !== undefined,
  );
  return [
    ...(profile.privileges?.(
      applyDefaults(manifest, profile.schema),
      context,
      previous,
    ) ?? []),
    ...steering.map(key => ({
      path: `spec.${key}`,
      power: 'choose how Crossplane composes this',
    })),
  ];
}

/** What is used, less the grounds on which it may be: a new owner or environment alters those. */
const useOf = (privilege: Privilege): string =>
  JSON.stringify(omit(privilege, 'offeredBy', 'boundTo', 'fallback'));

/** What a manifest uses, and its previous version did not. Both have the live status, if there is one. */
export function privilegesOf(
  manifest: LiveResource,
  profile: Profile,
  context: ProfileContext,
  previous?: LiveResource,
): Privilege[] {
  return differenceBy(
    usedBy(manifest, profile, context, previous),
    previous ? usedBy(previous, profile, context, previous) : [],
    useOf,
  );
}

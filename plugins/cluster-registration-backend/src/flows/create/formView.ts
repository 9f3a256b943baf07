import {
  type FormResponse,
  type Profile,
  type ProfileData,
  grantsFor,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { omit } from 'lodash';
import type { Caller } from '../../auth/Caller';
import { visibleRelated } from '../../auth/visibility';
import type { Registry } from '../../registry/Registry';
import { serves } from '../../registry/Target';

/** The profile's code cannot travel; the form has its own copy. */
function dataOf(profile: Profile): ProfileData {
  return omit(
    profile,
    'related',
    'competingKinds',
    'decommissioning',
    'argoCd',
    'versions',
    'byTarget',
  ) as ProfileData;
}

export function formView(
  profileId: string | undefined,
  caller: Caller,
  registry: Registry,
): FormResponse {
  const profile = registry.profile(profileId);
  const serving = registry.targets.filter(({ config }) =>
    serves(config, profile),
  );
  const installed = serving.filter(
    ({ cluster }) => !cluster.served(profile.id).notInstalled,
  );
  // Where no cluster has the kind, the form's check says so.
  const offered = installed.length ? installed : serving;
  return {
    profile: dataOf(profile),
    targets: offered.map(({ config, cluster }) => {
      const view = caller.viewOf(config);
      const grants = grantsFor(profile, view);
      const own = profile.byTarget?.[config.id];
      return {
        ...view,
        grants,
        profile: own && dataOf(own),
        related: grants.length
          ? visibleRelated(cluster.related(profile.id), config, grants)
          : undefined,
      };
    }),
  };
}

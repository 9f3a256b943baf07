import {
  type ChangeDraft,
  type Draft,
  type Foreseen,
  type Impact,
  type LiveResource,
  type Profile,
  type ResourceVersions,
  applyDefaults,
  foresee,
  impactConsequences,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { mapValues } from 'lodash';
import type { Target } from '../registry/Target';
import { argoCdViewOf } from '../status/argoCd/argoCdViewOf';

/** A set that is in doubt either way may have nothing to do with the cluster, and be another team's. */
function withoutUnaffected(impact: Impact): Impact {
  const undecided = impact.undecided.filter(({ may }) => may?.length);
  return { ...impact, undecided };
}

/** What a target's Argo CD will do about a resource. Nothing if its kind registers no cluster there. */
export function foreseeIn(
  { config, cluster, argoCd }: Target,
  served: Profile,
  versions: ResourceVersions,
): Foreseen | undefined {
  const profile = served.byTarget?.[config.id] ?? served;
  if (!profile.argoCd) {
    return undefined;
  }
  const foreseen = foresee(
    versions,
    { ...profile, argoCd: profile.argoCd },
    { related: cluster.related(profile.id) },
    (name, secret) => argoCdViewOf(argoCd, name, secret),
  );
  return { ...foreseen, impact: withoutUnaffected(foreseen.impact) };
}

export function withImpactOfCreation<T extends Draft>(
  draft: T,
  target: Target,
  profile: Profile,
): T {
  const { schema } = profile.byTarget?.[target.config.id] ?? profile;
  // Who may not make the request learns nothing of the sets from it.
  const isAllowed = !draft.findings.some(({ code }) =>
    ['not-allowed', 'name-taken'].includes(code),
  );
  const foreseen =
    draft.description &&
    isAllowed &&
    foreseeIn(target, profile, {
      after: applyDefaults(draft.manifest, schema),
    });
  return foreseen ? { ...draft, impact: foreseen.impact } : draft;
}

export function withImpactOfChange(
  draft: ChangeDraft,
  live: LiveResource | undefined,
  target: Target,
  profile: Profile,
): ChangeDraft {
  // Anyone can write a status into a file, and so claim another team's Applications.
  const running = (version: LiveResource): LiveResource => ({
    ...version,
    status: live?.status,
  });
  const foreseen =
    draft.versions &&
    foreseeIn(target, profile, mapValues(draft.versions, running));
  if (!foreseen || foreseen.unchanged) {
    return draft;
  }
  const { impact, switches } = foreseen;
  const consequences = switches
    ? impactConsequences(draft.consequences, impact, switches)
    : draft.consequences;
  return { ...draft, impact, consequences };
}

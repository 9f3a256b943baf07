import {
  type Draft,
  type Finding,
  type LiveResource,
  type MadeReference,
  type Manifest,
  type Profile,
  errorAt,
  offeredValues,
  parsePath,
  referencesOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { has, isEqual, minBy } from 'lodash';
import { isAnotherTeams } from '../../auth/visibility';
import { referredTo } from '../../indexes/cluster/referable';
import type { Target } from '../../registry/Target';
import { type CheckResult, couldNotRun, ran } from './CheckResult';

function checkReference(
  { reference, values }: MadeReference,
  found: LiveResource[],
  manifest: Manifest,
): Finding[] {
  const [first] = Object.keys(values);
  // A schema's default is nobody's choice.
  const isSet = has(manifest, parsePath(first));
  const mismatches = found.map(other => {
    const offered = offeredValues(other, reference);
    return Object.keys(values)
      .filter(
        path =>
          offered[path] === undefined || !isEqual(values[path], offered[path]),
      )
      .map(path =>
        errorAt(
          path,
          'missing-reference',
          `This does not match the ${reference.title} "${other.metadata.name}".`,
          `It must be that one's ${reference.fill[path]}${offered[path] === undefined ? ', which is not set' : ''}.`,
        ),
      );
  });
  return (
    minBy(mismatches, 'length') ?? [
      errorAt(
        first,
        'missing-reference',
        isSet
          ? `No ${reference.title} here has ${JSON.stringify(values[first])} as its ${reference.fill[first]}.`
          : `No ${reference.title} is chosen.`,
        'Choose one that exists, or create it first.',
      ),
    ]
  );
}

/** Checks the references that a request makes anew: one that broke later must not block other changes. */
export function checkReferencesExist(
  { ref, manifest, findings }: Pick<Draft, 'ref' | 'manifest' | 'findings'>,
  profile: Profile,
  { cluster, config }: Target,
): CheckResult[] {
  // Who may not make a request learns nothing of the cluster from it.
  const isRefused = findings.some(
    ({ code, severity, path }) =>
      code === 'plain-text-secret' ||
      (severity === 'error' && path.startsWith('metadata.')),
  );
  if (isRefused) {
    return [];
  }
  const live = cluster
    .served(profile.id)
    .named(ref.name)
    .find(({ metadata }) => metadata.namespace === ref.namespace);
  const before = live ? referencesOf(live, profile) : [];
  return referencesOf(manifest, profile)
    .filter(made => made.isSet || !made.reference.optional)
    .filter(made => !before.some(old => isEqual(old, made)))
    .map((made): CheckResult => {
      const title = `the ${made.reference.title} exists`;
      const { resources, complete } = referredTo(made, ref.namespace, cluster);
      const found = resources.filter(
        other =>
          made.reference.shared || !isAnotherTeams(other, manifest, config),
      );
      const reason = `the resources of the profile ${made.reference.profile} cannot be listed`;
      return complete
        ? ran(title, checkReference(made, found, manifest))
        : couldNotRun(title, 'cluster', reason);
    });
}

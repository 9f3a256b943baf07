import {
  type ClusterRegistration,
  type Finding,
  type LiveResource,
  type Profile,
  applyDefaults,
  despiteUnknown,
  hasRightShape,
  isSelectedBy,
  resolveRegistration,
  selectEnvironment,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import differenceBy from 'lodash/differenceBy';
import union from 'lodash/union';
import uniqBy from 'lodash/uniqBy';
import type { FoundManifest } from '../repository/scanSources';

/** Without `to`, the key is no longer written, and so stays on the Secret as it is. */
export type KeyChange = { key: string; from?: string; to?: string };

/** What another catalogue does to one cluster. */
export type ClusterChange = {
  name: string;
  namespace?: string;
  file: string;
  labels: KeyChange[];
  annotations: KeyChange[];
  /** The ids of the components that its labels will select, or no longer select. */
  switchedOn: string[];
  switchedOff: string[];
  /** The errors that its manifest does not have today. */
  findings: Finding[];
};

type Entries = Record<string, string>;

/** A profile of a kind that is built from a catalogue. */
export type BuiltProfile = Profile & Required<Pick<Profile, 'components'>>;

function changesOf(before: Entries, after: Entries): KeyChange[] {
  const [from, to] = [before, after].map(each => new Map(Object.entries(each)));
  return union([...from.keys()], [...to.keys()])
    .filter(key => from.get(key) !== to.get(key))
    .map(key => ({ key, from: from.get(key), to: to.get(key) }));
}

function evaluate(
  { value, unknown }: FoundManifest,
  profile: BuiltProfile,
  related: LiveResource[] | undefined,
) {
  // As on the day that it was requested, or what it lacks would be only a warning.
  const errors = despiteUnknown(value, unknown, each =>
    validateManifest(each, profile, { related, previous: 'none' }),
  ).filter(({ severity }) => severity === 'error');
  const manifest = applyDefaults(value, profile.schema) as ClusterRegistration;
  const resolved = hasRightShape(errors)
    ? resolveRegistration(
        manifest,
        related && selectEnvironment(manifest.spec, related),
        profile.components.catalogue,
      )
    : undefined;
  return { errors, resolved };
}

/** A cluster that has a retired component keeps it. */
function keptWhereRetired(finding: Finding): Finding {
  return finding.code === 'component-retired'
    ? { ...finding, severity: 'warning' }
    : finding;
}

export function compareCatalogues(
  manifest: FoundManifest,
  profiles: [before: BuiltProfile, after: BuiltProfile],
  related: LiveResource[] | undefined,
): ClusterChange {
  const [before, after] = profiles.map(each =>
    evaluate(manifest, each, related),
  );
  const { name, namespace } =
    (manifest.value as ClusterRegistration).metadata ?? {};
  const [from, to] = [before.resolved, after.resolved];
  const findings =
    from && to
      ? differenceBy(
          after.errors,
          before.errors,
          ({ path, message }) => path + message,
        )
      : // Nothing can be compared, which must not pass for "no change".
        (to ? before : after).errors;
  const change = {
    name,
    namespace,
    file: manifest.file,
    findings: findings.map(keptWhereRetired).map(manifest.locate),
  };
  if (!from || !to) {
    return {
      ...change,
      labels: [],
      annotations: [],
      switchedOn: [],
      switchedOff: [],
    };
  }

  // The ApplicationSets are the same on both sides, and the newer catalogue knows them best.
  const components = from.existingSecret
    ? []
    : uniqBy(
        [to, from].flatMap(each => each.components.catalogue.components),
        'label',
      );
  // The operator never removes a label.
  const labels = { ...from.allLabels, ...to.allLabels };
  const selectedOnly = (by: Entries, notBy: Entries): string[] =>
    components
      .filter(each => isSelectedBy(each, by) && !isSelectedBy(each, notBy))
      .map(({ id }) => id);
  return {
    ...change,
    labels: changesOf(from.allLabels, to.allLabels),
    annotations: changesOf(from.allAnnotations, to.allAnnotations),
    switchedOn: selectedOnly(labels, from.allLabels),
    switchedOff: selectedOnly(from.allLabels, labels),
  };
}

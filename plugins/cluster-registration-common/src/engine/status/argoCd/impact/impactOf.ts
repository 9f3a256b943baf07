import differenceBy from 'lodash/differenceBy';
import isEqual from 'lodash/isEqual';
import pickBy from 'lodash/pickBy';
import uniq from 'lodash/uniq';
import xorWith from 'lodash/xorWith';
import { someNames } from '../../../findings/someNames';
import type { ArgoCdCluster } from '../../../profile/hooks/ArgoCdCluster';
import type { ApplicationSet } from '../sets/ApplicationSet';
import { clusterFinderOf } from '../sets/clusterFinderOf';
import { rendererFor } from '../sets/rendererFor';
import { UNKNOWN } from '../sets/renderTemplate';
import {
  type Predicted,
  applicationsOf,
  entriesReadBy,
} from './applicationsOf';
import type { ClusterSecret } from './runGenerator';
import type { Impact, SetImpact, WorkloadFate } from './types';

export type ExistingApplication = {
  name: string;
  workloads: WorkloadFate;
  /** The names of the descendants that go with it. */
  dependents?: string[];
};

export type ImpactInput = {
  /** The cluster's, in Argo CD. */
  name: string;
  sets: readonly ApplicationSet[];
  /** Absent for a new cluster. */
  before?: ClusterSecret;
  /** Absent if the Secret is deleted. */
  after?: ClusterSecret & Pick<ArgoCdCluster, 'keepsKeys'>;
  /** What each set has made for the cluster, where Argo CD is read and the cluster is known to be this one. */
  existing?: ReadonlyMap<ApplicationSet, ExistingApplication[]>;
};

type Versions = { was: Predicted[]; will: Predicted[] };

export function joinFates(fates: WorkloadFate[]): WorkloadFate {
  const [first = 'unknown', ...others] = uniq(fates);
  if (!others.length) {
    return first;
  }
  return fates.some(each => each.endsWith('deleted'))
    ? 'partly-deleted'
    : 'unknown';
}

/** The Secret as it will be, with what is never taken off it. */
export function secretAfter<Secret extends NonNullable<ImpactInput['after']>>(
  before: ClusterSecret | undefined,
  after: Secret,
): Secret {
  if (!before || !after.keepsKeys) {
    return after;
  }
  const [labels, annotations] = (['labels', 'annotations'] as const).map(
    map => ({
      ...after[map],
      ...pickBy(before[map], (_, key) => after[map][key] === undefined),
    }),
  );
  const pendingLabels = [before, after].flatMap(
    each => each.pendingLabels ?? [],
  );
  return { ...after, labels, annotations, pendingLabels };
}

function namesOf(applications: { name?: string }[]): string[] {
  return uniq(applications.flatMap(({ name }) => name ?? []));
}

/** Whether we would know its Applications for the cluster's, so that seeing none means there are none. */
function isTraceable(
  set: ApplicationSet,
  { name, before }: ImpactInput,
): boolean {
  const [generator] = set.generators;
  if (!generator || !before) {
    return false;
  }
  const render = rendererFor(set, generator, name, before);
  const [application, project, cluster] = (
    ['name', 'project', 'cluster'] as const
  ).map(field => render(set.template[field]).replaceAll(UNKNOWN, 'a-b'));
  return clusterFinderOf(set)({ name: application, project, cluster }) === name;
}

/** What the labels say of both sides, with the doubts that Argo CD's Applications settle. */
function versionsOf(set: ApplicationSet, input: ImpactInput): Versions {
  const { name, before, after } = input;
  const predict = (secret?: ClusterSecret, more?: object): Predicted[] =>
    secret
      ? applicationsOf(set, name, more ? { ...secret, ...more } : secret)
      : [];
  const existing = input.existing?.get(set) ?? [];
  let [was, will] = [predict(before), predict(after)];
  if (existing.length && !was.length) {
    // The Secret has a label that the manifest does not show, such as one of an earlier version.
    [was, will] = [before, after].map(each =>
      predict(each, { foreignPrefix: '' }),
    );
  }
  if (!input.existing || !was.some(({ doubt }) => doubt)) {
    return { was, will };
  }
  const exists = ({ name: own }: Predicted): boolean =>
    existing.some(each => !own || each.name === own);
  const isSteady = (each: Predicted): boolean =>
    will.some(({ id, doubt }) => id === each.id && doubt === each.doubt);
  const absent = isTraceable(set, input)
    ? was.filter(each => each.doubt && !each.shared && !exists(each))
    : [];
  const present = was.filter(
    each => exists(each) && !each.shared && (isSteady(each) || !each.failure),
  );
  const settle = (all: Predicted[]): Predicted[] =>
    all
      .filter(each => !absent.some(other => isEqual(other, each)))
      .map(each =>
        present.some(other => isEqual(other, each))
          ? { ...each, doubt: undefined }
          : each,
      );
  return { was: settle(was), will: settle(will) };
}

function fateOf(
  set: ApplicationSet,
  existing: ExistingApplication[],
  { after }: ImpactInput,
): WorkloadFate {
  if (!after) {
    // Without the Secret, Argo CD cannot reach them.
    return 'left';
  }
  if (existing.length) {
    return joinFates(existing.map(({ workloads }) => workloads));
  }
  // With a fixed destination it is likely a parent, and its children's finalizers decide.
  const destination = set.template.cluster + set.template.server;
  const isParent = destination !== '' && !destination.includes('{{');
  return isParent && set.workloads === 'deleted' ? 'unknown' : set.workloads;
}

function whyUpdated(
  set: ApplicationSet,
  { before, after }: ImpactInput,
): string | undefined {
  if (!before || !after || !set.updates || !set.reads) {
    return undefined;
  }
  // Beside placeholders, it has the keys that choose a merge's values, one to a line.
  const reads = `metadata ${set.reads.replace(/^[^{\s]+$/gm, '"$&"')}`;
  const keys = xorWith(
    entriesReadBy(reads, before),
    entriesReadBy(reads, after),
    isEqual,
  ).map(([key]) => key);
  return keys.length ? `It reads ${someNames(uniq(keys))}.` : undefined;
}

/** One set's Applications before and after, paired. */
type Comparison = Versions & {
  set: ApplicationSet;
  existing: ExistingApplication[];
  come: Predicted[];
  gone: Predicted[];
  /** Those of `gone` that the set deletes. */
  leaving: Predicted[];
  pairs: [Predicted, Predicted][];
  /** Whether one whose name is not known may be the very one that goes. */
  maySwap: boolean;
  isSure(application: Predicted): boolean;
};

function compare(
  set: ApplicationSet,
  { was, will }: Versions,
  existing: ExistingApplication[],
): Comparison {
  const gone = differenceBy(was, will, 'id');
  const come = differenceBy(will, was, 'id');
  const maySwap =
    gone.length > 0 &&
    come.length > 0 &&
    [...gone, ...come].some(({ name }) => !name);
  const mayFail = will.some(({ failure }) => failure);
  return {
    ...{ set, was, will, existing, gone, come, maySwap },
    leaving: set.deletes ? gone.filter(({ shared }) => !shared) : [],
    pairs: was.flatMap((old): Comparison['pairs'] => {
      const next = will.find(({ id }) => id === old.id);
      return next ? [[old, next]] : [];
    }),
    isSure: ({ doubt }) => !doubt && !maySwap && !mayFail,
  };
}

/** Nothing if there is no Application. */
function entryOf(
  { metadata }: ApplicationSet,
  applications: { name?: string }[],
  more?: Partial<SetImpact>,
): SetImpact[] {
  return applications.length
    ? [{ set: metadata.name, applications: namesOf(applications), ...more }]
    : [];
}

function removedOf(
  { set, will, come, leaving, existing, isSure }: Comparison,
  input: ImpactInput,
): SetImpact[] {
  const sure = leaving.filter(isSure);
  if (!sure.length) {
    return [];
  }
  const going = existing.filter(({ name }) =>
    sure.some(each => (each.name ? each.name === name : !will.length)),
  );
  const dependents = going.flatMap(each => each.dependents ?? []);
  return entryOf(
    set,
    [...sure, ...going, ...dependents.map(name => ({ name }))],
    {
      workloads: fateOf(set, going, input),
      ...(come.length > 0 && { reason: 'The change renames its Application.' }),
    },
  );
}

function keptOf(
  { set, gone, pairs, existing }: Comparison,
  input: ImpactInput,
): SetImpact[] {
  const staying = pairs.flatMap(([old, next]) =>
    old.doubt || next.doubt ? [] : old,
  );
  const orphans = set.deletes ? [] : gone.filter(({ doubt }) => !doubt);
  const all = [...staying, ...orphans];
  if (!all.length) {
    return [];
  }
  const named =
    existing.length && !(gone.length && set.deletes) ? existing : all;
  if (orphans.length) {
    const reason =
      'The set no longer makes it, but its applicationsSync policy deletes none.';
    return entryOf(set, named, { reason });
  }
  const reason = whyUpdated(set, input);
  return entryOf(set, named, reason ? { may: ['update'], reason } : {});
}

function undecidedOf(comparison: Comparison, input: ImpactInput): SetImpact[] {
  const { set, was, will, come, gone, leaving, existing, isSure } = comparison;
  const [doubt] = [...will, ...was].flatMap(each => each.doubt ?? []);
  if (!doubt && !comparison.maySwap) {
    return [];
  }
  const shaky = comparison.pairs.filter(
    ([old, next]) => old.doubt !== next.doubt,
  );
  const may = {
    create:
      come.some(each => !isSure(each) && !each.shared) ||
      shaky.some(([old]) => old.doubt),
    remove:
      leaving.some(each => !isSure(each)) ||
      (set.deletes && shaky.some(([, next]) => next.doubt)),
    update: [...gone, ...come].some(({ flat }) => flat),
  };
  return [
    {
      set: set.metadata.name,
      // A name in doubt may be that of another cluster's Application.
      applications: [],
      may: (['create', 'remove', 'update'] as const).filter(each => may[each]),
      ...(may.remove && { workloads: fateOf(set, existing, input) }),
      reason:
        doubt ??
        'The change bears on the names of its Applications, which cannot be worked out.',
    },
  ];
}

function addSet(impact: Impact, set: ApplicationSet, input: ImpactInput): void {
  const versions = versionsOf(set, input);
  const { was, will } = versions;
  const existing = input.existing?.get(set) ?? [];
  if (!was.length && existing.length) {
    // Git is ahead of Argo CD, or the set never deletes. Either way, this change takes nothing away.
    impact.kept.push(
      ...entryOf(set, will.length || !set.deletes ? existing : []),
    );
  } else if (was.length || will.length) {
    const comparison = compare(set, versions, existing);
    const { come, isSure } = comparison;
    impact.created.push(...entryOf(set, come.filter(isSure)));
    impact.removed.push(...removedOf(comparison, input));
    impact.kept.push(...keptOf(comparison, input));
    impact.undecided.push(...undecidedOf(comparison, input));
  }
}

/** Which Applications Argo CD creates, removes and keeps when a cluster's Secret changes. */
export function impactOf(input: ImpactInput): Impact {
  const { sets, before, after } = input;
  const settled = { ...input, after: after && secretAfter(before, after) };
  const impact: Impact = { created: [], removed: [], kept: [], undecided: [] };
  sets.forEach(set => addSet(impact, set, settled));
  return impact;
}

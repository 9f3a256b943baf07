import {
  type ApplicationSet,
  type ArgoCdCluster,
  type ArgoCdStatus,
  type ComponentStatus,
  type LabelledComponent,
  type Patience,
  type Selection,
  rendererFor,
  selectorSelects,
  selects,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Trouble } from '../../indexes/argoCd/Application';
import type { ApplicationNode } from '../../indexes/argoCd/ApplicationGraph';
import type { ClusterClock } from './ClusterClock';
import {
  type Concern,
  type DescribedTree,
  describeTree,
  flatten,
  worstConcern,
} from './describeTree';
import { hasSettings } from './hasSettings';
import { problemsOf } from './problemsOf';

export type EvaluationInput = {
  name: string;
  cluster: ArgoCdCluster;
  components: readonly LabelledComponent[];
  /** Every set, with the components that it installs. */
  sets: Map<ApplicationSet, LabelledComponent[]>;
  trees: ApplicationNode[];
  /** Whether the Applications are only the last known. */
  stale: boolean;
  url?: string;
  clock: ClusterClock;
  patience: Patience;
  now: number;
};

type Evaluated = { status: ComponentStatus; concern?: Concern };

const OUTDATED: Trouble = {
  state: 'Progressing',
  cause: 'progressing',
  message: 'Its ApplicationSet has not taken up the latest change yet.',
  behind: true,
};

function isCutOff(trouble: Trouble | undefined): boolean {
  return /^(unreachable|credentialsRefused)$/.test(trouble?.cause ?? '');
}

/** A child's before its parent's, which only wraps it, and a chart's before a commit's. */
function versionIn(trees: ApplicationNode[]): string | undefined {
  const leaves = flatten(trees)
    .filter(({ children }) => !children.length)
    .map(({ application }) => application);
  return (
    leaves.find(each => each?.chart) ?? leaves.find(each => each?.version)
  )?.version;
}

function unmetKeys(
  { generators }: ApplicationSet,
  cluster: ArgoCdCluster,
): string[] {
  const unmet = generators
    .flatMap(({ selector }) => selector)
    .filter(each => selectorSelects([each], cluster) === 'no');
  return [...new Set(unmet.map(({ key }) => key))];
}

/** One look at one cluster. */
export class ClusterEvaluation {
  private readonly selections = new Map<ApplicationSet, Selection>();
  private readonly outdated = new Set<ApplicationNode>();
  /** The sets that may be about to make an Application. */
  private readonly awaited = new Set<ApplicationSet>();
  private readonly deadlines: number[] = [];
  private readonly onCluster: ApplicationNode[];
  private readonly cutOff?: Trouble;

  constructor(private readonly input: EvaluationInput) {
    this.onCluster = flatten(input.trees).filter(each => each.onCluster);
    this.cutOff = this.onCluster
      .map(each => each.application?.trouble)
      .find(isCutOff);
    for (const [set, components] of input.sets) {
      this.selections.set(set, selects(set, input.cluster));
      if (
        components.length &&
        (set.reads ||
          set.readsServer ||
          set.opaque ||
          this.selections.get(set) !== 'yes')
      ) {
        this.compareWithSettings(set);
      }
    }
  }

  status(): ArgoCdStatus {
    const { cluster, components, trees, stale, clock, patience, now } =
      this.input;
    const owners = new Map(trees.map(tree => [tree, this.ownersOf(tree)]));
    const evaluated = components.flatMap(component => {
      const own = trees.filter(tree => owners.get(tree)?.includes(component));
      return own.length || cluster.enabled.includes(component.id)
        ? this.evaluate(component, own)
        : [];
    });
    const { problems, deadlines } = problemsOf(
      stale ? [] : clock.time(this.concernsIn(evaluated)),
      patience,
      now,
    );
    const expiresAt = Math.min(...deadlines, ...this.deadlines);
    const reached = this.onCluster.some(each => each.application?.compared);
    const connection = reached && !stale ? 'reachable' : 'unknown';
    return {
      connection: this.cutOff ? 'unreachable' : connection,
      message: this.cutOff?.message,
      components: evaluated.map(({ status }) => status),
      otherApplications: trees
        .filter(tree => !owners.get(tree)?.length)
        .map(tree => this.describe(tree, false).status),
      problems,
      expiresAt: Number.isFinite(expiresAt) ? expiresAt : undefined,
    };
  }

  private treesOf(set: ApplicationSet): ApplicationNode[] {
    return this.input.trees.filter(each => each.set === set);
  }

  /** Where the template cannot tell, a change counts as taken up once a spec changes, or after a while. */
  private compareWithSettings(set: ApplicationSet): void {
    const { name, cluster, clock, patience, now } = this.input;
    const selection = this.selections.get(set);
    if (selection === 'no') {
      clock.forget(set);
      return;
    }
    const trees = this.treesOf(set);
    const until =
      (clock.unansweredSince(set, cluster, trees) ?? -Infinity) +
      patience.retry * 1000;
    const holds = (): boolean =>
      until > now && Boolean(this.deadlines.push(until));
    for (const tree of trees) {
      const answer =
        tree.application && hasSettings(tree.application, set, name, cluster);
      if (answer === false || (answer === undefined && holds())) {
        this.outdated.add(tree);
      }
    }
    if (selection === 'maybe' && !trees.length && holds()) {
      this.awaited.add(set);
    }
  }

  private ownersOf({ set }: ApplicationNode): LabelledComponent[] {
    const { sets, cluster } = this.input;
    const all = (set && sets.get(set)) ?? [];
    const off = all.filter(({ id }) => !cluster.enabled.includes(id));
    if (set && (!set.deletes || this.selections.get(set) !== 'no')) {
      return all.filter(each => !off.includes(each));
    }
    // With none of them off, the Secret has a label that we do not know of.
    return off.length ? off : all;
  }

  private describe(tree: ApplicationNode, whole: boolean): DescribedTree {
    const { url, stale } = this.input;
    const overrule = (node: ApplicationNode): Trouble | undefined => {
      const { trouble, deleting } = node.application ?? {};
      if (this.outdated.has(node) && !deleting) {
        return OUTDATED;
      }
      // Argo CD notices for one Application at a time.
      if (!trouble && node.onCluster && this.cutOff) {
        return { ...this.cutOff, state: 'Unknown' };
      }
      if (trouble && !node.onCluster && isCutOff(trouble)) {
        return { ...trouble, cause: 'syncFailed' };
      }
      return !trouble && stale
        ? { state: 'Unknown', cause: 'progressing' }
        : undefined;
    };
    return describeTree(tree, { url, whole, overrule });
  }

  private evaluate(
    component: LabelledComponent,
    trees: ApplicationNode[],
  ): Evaluated {
    const { id } = component;
    const title = component.title + (component.retired ? ' (retired)' : '');
    const described = trees.map(tree => this.describe(tree, true));
    const worst = worstConcern(described.map(each => each.concern));
    const concern: Concern | undefined = this.input.cluster.enabled.includes(id)
      ? worstConcern([worst, this.absenceOf(component, trees.length > 0)])
      : {
          state: 'Removing',
          cause: 'removing',
          message: worst?.message,
          since: trees[0].application?.deleting ? worst?.since : undefined,
          application: described[0].status.name,
        };
    return {
      concern,
      status: {
        id,
        title,
        state: concern?.state ?? 'Healthy',
        version: versionIn(trees),
        message: concern?.message,
        applications: described.map(({ status }) => status),
      },
    };
  }

  private absenceOf(
    component: LabelledComponent,
    hasAny: boolean,
  ): Concern | undefined {
    const { sets, cluster } = this.input;
    if (!cluster.identified) {
      const message = cluster.contested
        ? 'Another resource gives Argo CD a cluster of this name, so its Applications are shown for neither.'
        : undefined;
      return { state: 'Missing', cause: 'missing', message };
    }
    const own = [...sets.keys()].filter(set =>
      sets.get(set)?.includes(component),
    );
    const selecting = own.filter(set => this.selections.get(set) !== 'no');
    const lacking = selecting.filter(
      set =>
        !this.treesOf(set).length &&
        (!hasAny ||
          this.selections.get(set) === 'yes' ||
          this.awaited.has(set)),
    );
    if (lacking.length) {
      return this.explainAbsence(
        lacking.find(({ error }) => error) ?? lacking[0],
      );
    }
    return hasAny
      ? undefined
      : {
          state: 'Missing',
          cause: 'notSelected',
          message: own.length
            ? `The ApplicationSet ${own[0].metadata.name} asks for other labels: ${unmetKeys(own[0], cluster).join(', ')}.`
            : `No ApplicationSet selects on the label ${component.label}.`,
        };
  }

  /** A set reports one error for all its clusters, so it is quoted only if it is about this one. */
  private explainAbsence(set: ApplicationSet): Concern {
    const { name, cluster } = this.input;
    const { error, generators, template, metadata } = set;
    const project = rendererFor(
      set,
      generators[0],
      name,
      cluster,
    )(template.project);
    if (error?.missingProject && !this.isProjectComing()) {
      if (error.missingProject === project) {
        const message = `application references project ${project} which does not exist`;
        return { state: 'Missing', cause: 'projectMissing', message };
      }
      if (error.more) {
        const message = `The ApplicationSet ${metadata.name} lacks the projects of several Applications.`;
        return { state: 'Missing', cause: 'projectLikelyMissing', message };
      }
    }
    const reported =
      error && !error.missingProject ? ` It reports ${error.reason}.` : '';
    return {
      state: 'Missing',
      cause: 'missing',
      message: `The ApplicationSet ${metadata.name} has made no Application yet.${reported}`,
    };
  }

  /** Where an Application makes the project, a new cluster's sets lack it at first, and look again only minutes later. */
  private isProjectComing(): boolean {
    const { sets, trees } = this.input;
    return (
      flatten(trees).some(
        ({ application: { makesProject, trouble } = {} }) =>
          trouble?.behind ||
          (makesProject && (!trouble || trouble.state === 'Progressing')),
      ) ||
      [...sets].some(
        ([set, components]) =>
          !components.length &&
          !set.error &&
          this.selections.get(set) === 'yes' &&
          !this.treesOf(set).length,
      )
    );
  }

  private concernsIn(
    evaluated: Evaluated[],
  ): { id: string; title: string; concern: Concern }[] {
    const { clock } = this.input;
    const all = evaluated.flatMap(({ status: { id, title }, concern }) =>
      concern && !isCutOff(concern) ? { id, title, concern } : [],
    );
    clock.noteBusy(
      all.some(({ concern }) => /^(progressing|missing)$/.test(concern.cause)),
    );
    return [
      ...(this.cutOff ? [{ id: '', title: '', concern: this.cutOff }] : []),
      // One component often fails until another has brought its CRDs, so only a later attempt counts.
      ...all.map(each =>
        Date.parse(each.concern.attemptedAt ?? '') < clock.busyAt
          ? {
              ...each,
              concern: { ...each.concern, cause: 'progressing' as const },
            }
          : each,
      ),
    ];
  }
}

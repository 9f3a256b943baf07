import type { LabelledComponent } from '../../../profile/hooks/ArgoCdCluster';
import type { Consequence } from '../../../profile/hooks/Consequence';
import { FATE_WORDS } from './describeImpact';
import { joinFates } from './impactOf';
import type { Impact, SetImpact, WorkloadFate } from './types';

/** A component that a change switches, and the names of the sets that install it. */
export type Switch = {
  component: LabelledComponent;
  on: boolean;
  /** The field that switches it, and whether the change is to that. */
  path: string;
  asked: boolean;
  sets: string[];
};

type Said = Omit<Consequence, 'path'>;

const GUESSES = ['installed', 'workloads-deleted', 'workloads-left'];

const SWITCHED_OFF: Record<WorkloadFate, string> = {
  deleted: 'Argo CD deletes its workloads from the cluster.',
  'partly-deleted':
    'Argo CD deletes at least some of its workloads from the cluster.',
  left: 'its workloads are left running, and nothing updates or repairs them any more.',
  unknown: 'Argo CD removes its Application, and may delete its workloads.',
};

function within(entries: SetImpact[], sets: string[]): SetImpact[] {
  return entries.filter(({ set }) => sets.includes(set));
}

/** Nothing where the sets do not know better than the catalogue. */
function ofSwitch(
  { component: { title }, on, sets }: Switch,
  { created, removed, kept, undecided }: Impact,
): Said | undefined {
  const any = (...lists: SetImpact[][]): boolean =>
    within(lists.flat(), sets).length > 0;
  if (on) {
    return any(created, kept, undecided)
      ? undefined
      : {
          severity: 'warning',
          code: 'not-installed',
          message: `${title} is switched on, but no ApplicationSet selects the cluster for it, so Argo CD installs nothing.`,
        };
  }
  const going = within([...removed, ...undecided], sets).flatMap(
    ({ workloads }) => workloads ?? [],
  );
  if (going.length) {
    const fate = joinFates(going);
    const isSure = any(removed) || fate === 'left';
    return {
      severity: fate === 'left' ? 'warning' : 'destructive',
      code: fate === 'left' ? 'workloads-left' : 'workloads-deleted',
      message: `${title} is switched off: ${SWITCHED_OFF[isSure ? fate : 'unknown']}`,
    };
  }
  if (any(kept)) {
    return {
      severity: 'warning',
      code: 'still-installed',
      message: `${title} is switched off, but Argo CD keeps its Application.`,
    };
  }
  // With no set at all, it may be installed by one that we do not see.
  return sets.length && !any(undecided)
    ? {
        severity: 'info',
        code: 'nothing-removed',
        message: `${title} is switched off. No ApplicationSet selects the cluster for it today, so nothing is removed.`,
      }
    : undefined;
}

function ofOthers(impact: Impact, switches: Switch[]): Said[] {
  const unasked = (entries: SetImpact[], on: boolean): SetImpact[] =>
    entries.filter(
      ({ set }) =>
        !switches.some(
          each =>
            (each.asked || on) && each.on === on && each.sets.includes(set),
        ),
    );
  return [
    ...unasked(impact.removed, false).map(
      ({ set, workloads = 'unknown', reason }): Said => ({
        severity: 'destructive',
        code: 'applications-removed',
        message: `Argo CD removes what the ApplicationSet ${set} made for the cluster, though the change does not switch that off: ${FATE_WORDS[workloads]}. ${reason ?? 'The set no longer selects the cluster.'}`,
      }),
    ),
    ...unasked(impact.undecided, false).flatMap(
      ({ set, workloads, reason }): Said[] =>
        workloads
          ? [
              {
                severity: 'destructive',
                code: 'applications-undecided',
                message: `Argo CD may remove what the ApplicationSet ${set} made for the cluster, and then ${FATE_WORDS[workloads]}. ${reason}`,
              },
            ]
          : [],
    ),
    ...unasked(impact.created, true).map(({ set }): Said => ({
      severity: 'info',
      code: 'applications-created',
      message: `The ApplicationSet ${set} creates an Application for the cluster.`,
    })),
  ];
}

/**
 * Puts what the ApplicationSets will do in the place of what the catalogue expects.
 * A removal for which no component is switched off is destructive, so it must be confirmed.
 *
 * @param expected - all of the change's consequences, by its profile
 */
export function impactConsequences(
  expected: Consequence[],
  impact: Impact,
  switches: Switch[],
): Consequence[] {
  const replaced = new Set<Consequence | undefined>();
  const known = switches.flatMap(each => {
    const { id } = each.component;
    const guess = expected.find(
      ({ component, path, code }) =>
        (component === id || path === each.path) && GUESSES.includes(code),
    );
    const said = ofSwitch(each, impact);
    // The catalogue knows of a parent's children before they exist.
    const removed = within(impact.removed, each.sets);
    const isVague =
      removed.length > 0 &&
      removed.every(({ workloads }) => workloads === 'unknown');
    if (!each.asked && !each.on && removed.length) {
      replaced.add(guess);
      return [];
    }
    if (!said || (guess && (isVague || guess.code === said.code))) {
      return [];
    }
    replaced.add(guess);
    return { ...said, path: guess?.path ?? each.path, component: id };
  });
  return [
    ...ofOthers(impact, switches).map(each => ({ ...each, path: '' })),
    ...known,
    ...expected.filter(each => !replaced.has(each)),
  ];
}

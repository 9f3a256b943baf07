import { someNames } from '../findings/someNames';
import type { Condition, LiveResource } from '../manifest/types';
import type { StatusRules } from '../profile/hooks/StatusRules';
import { differingFields } from './differingFields';
import type { Evidence, StatusInput } from './Evidence';
import {
  conditionOf,
  conditionsOf,
  hasStatus,
  healthOf,
  latestOf,
} from './healthOf';
import { withBothValues } from './withBothValues';

/** What the paths of a rule lead into. */
export type RuleScope = Evidence &
  Partial<LiveResource> & {
    stage: 'proposed' | 'merged' | 'live' | 'deleting';
    /** Those whose `observedGeneration` is current, by type. */
    conditions: Record<string, Condition>;
    /** Whether its status, or a condition that matters, is still about an earlier generation. */
    outdated: boolean;
    /** Whether anything tells whether it works. */
    verifiable: boolean;
    /** The conditions that should be true and are not. */
    unhealthy: Partial<Condition>[];
    /** The first of them whose reason names a failure. */
    failure?: Partial<Condition>;
    /** Whether no controller has ever written to it. */
    untouched: boolean;
    healthChangedAt?: string;
    /** In words. */
    differences?: string;
    differingValues?: string;
    finalizers?: string;
  };

function stageOf({ live, merged }: StatusInput): RuleScope['stage'] {
  if (live) {
    return live.metadata.deletionTimestamp ? 'deleting' : 'live';
  }
  return merged ? 'merged' : 'proposed';
}

export function ruleScopeOf(
  input: StatusInput,
  rules: StatusRules,
  now: number,
): RuleScope {
  const { live, ...evidence } = input;
  const { generation = 0, creationTimestamp } = live?.metadata ?? {};
  // Some controllers omit the field, so its absence is no evidence of lag.
  const isCurrent = (condition?: Partial<Condition>): boolean =>
    (condition?.observedGeneration ?? generation) >= generation;

  const health = healthOf(live, rules);
  const unhealthy = health.filter(({ status }) => status !== 'True');
  const current = conditionsOf(live).filter(
    each => each === conditionOf(live, each.type) && isCurrent(each),
  );
  const differing = differingFields(input, rules);
  // The backend has yet to see what the caller sees.
  const { unappliedSince = new Date(now).toISOString() } = evidence;
  // Some controllers write a hash there.
  const observed = live?.status?.observedGeneration;

  return {
    ...evidence,
    unappliedSince,
    kindMissingSince: latestOf([unappliedSince, evidence.kindMissingSince]),
    probing: Boolean(evidence.probing),
    metadata: live?.metadata,
    spec: live?.spec,
    status: live?.status,
    stage: stageOf(input),
    conditions: Object.fromEntries(current.map(each => [each.type, each])),
    outdated:
      ![conditionOf(live, 'Synced'), ...health].every(isCurrent) ||
      (typeof observed === 'number' && observed < generation),
    verifiable: health.length > 0,
    unhealthy,
    failure: unhealthy.find(
      ({ status, reason = '' }) =>
        status === 'False' && /Fail|Error|Invalid|Denied/.test(reason),
    ),
    untouched: unhealthy.length > 0 && !hasStatus(live),
    healthChangedAt: latestOf([
      creationTimestamp,
      ...health.map(each => each.lastTransitionTime),
    ]),
    differences: someNames(differing) || undefined,
    differingValues:
      someNames(differing.map(path => withBothValues(path, input))) ||
      undefined,
    finalizers: someNames(live?.metadata.finalizers ?? []) || undefined,
  };
}

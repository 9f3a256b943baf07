import get from 'lodash/get';
import { parsePath } from '../findings/fieldPath';
import type { Condition, LiveResource } from '../manifest/types';
import type { StatusRules } from '../profile/hooks/StatusRules';

type WithConditions = { status?: { conditions?: Condition[] } } | undefined;

export function conditionsOf(live: WithConditions): Condition[] {
  // Some kinds keep a map under this name.
  const conditions = live?.status?.conditions;
  return Array.isArray(conditions) ? conditions : [];
}

export function conditionOf(
  live: WithConditions,
  type: string,
): Condition | undefined {
  return conditionsOf(live).find(condition => condition.type === type);
}

export function isTrue(live: WithConditions, type: string): boolean {
  return conditionOf(live, type)?.status === 'True';
}

export function hasStatus(live: LiveResource | undefined): boolean {
  return Object.keys(live?.status ?? {}).length > 0;
}

function isSilent(
  live: LiveResource | undefined,
  { reports }: StatusRules,
): boolean {
  switch (reports) {
    case 'nothing':
      return false;
    case 'ready':
      // Go leaves a false boolean out.
      return true;
    case 'conditions':
      // A schema's default, as in the Gateway API, sets them to Unknown.
      return conditionsOf(live).every(each => each.status === 'Unknown');
    default:
      return !hasStatus(live);
  }
}

function conventionalHealth(
  live: LiveResource | undefined,
  rules: StatusRules,
): Partial<Condition>[] {
  const { ready, failureMessage } = live?.status ?? {};
  // As in Cluster API, which may leave `ready` true beside it.
  if (failureMessage && typeof failureMessage === 'string') {
    return [{ status: 'False', reason: 'Failed', message: failureMessage }];
  }
  const condition =
    conditionOf(live, 'Ready') ?? conditionOf(live, 'Available');
  if (condition) {
    return [condition];
  }
  if (typeof ready === 'boolean') {
    return [{ status: ready ? 'True' : 'False' }];
  }
  return isSilent(live, rules) ? [{}] : [];
}

/**
 * The conditions that must be true. One that has not been reported yet is empty.
 * If there are none, its health cannot be told.
 */
export function healthOf(
  live: LiveResource | undefined,
  rules: StatusRules,
): Partial<Condition>[] {
  const named: Partial<Condition>[] = [
    ...rules.healthy.map(type => conditionOf(live, type) ?? {}),
    ...Object.entries(rules.healthyWhen ?? {}).map(
      ([path, value]): Partial<Condition> =>
        get(live, parsePath(path)) === value ? { status: 'True' } : {},
    ),
  ];
  return named.length ? named : conventionalHealth(live, rules);
}

export function latestOf(times: (string | undefined)[]): string | undefined {
  return times
    .filter((time): time is string => Boolean(time))
    .sort((a, b) => Date.parse(b) - Date.parse(a))[0];
}

import type { Condition, LiveResource } from '../manifest/types';
import type { StatusRules } from './types';

export function conditionsOf(live: LiveResource | undefined): Condition[] {
  // Some kinds keep a map under this name.
  const conditions = live?.status?.conditions;
  return Array.isArray(conditions) ? conditions : [];
}

/** The conditions that must be true. One that has not been reported yet is empty. */
export function healthOf(
  live: LiveResource | undefined,
  { healthy }: StatusRules,
): Partial<Condition>[] {
  const find = (type: string): Condition | undefined =>
    conditionsOf(live).find(condition => condition.type === type);
  if (healthy.length) {
    return healthy.map(type => find(type) ?? {});
  }
  const customary = find('Ready') ?? find('Available');
  const ready = live?.status?.ready;
  if (customary || typeof ready !== 'boolean') {
    return customary ? [customary] : [];
  }
  return [{ status: ready ? 'True' : 'False' }];
}

export function latestOf(times: (string | undefined)[]): string | undefined {
  return times
    .filter((time): time is string => Boolean(time))
    .sort((a, b) => Date.parse(b) - Date.parse(a))[0];
}

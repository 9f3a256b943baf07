import get from 'lodash/get';
import { parsePath } from '../findings/fieldPath';
import type { Condition, LiveResource } from '../manifest/types';
import type { Diagnosis, Phase, StatusRules, Summary } from './types';

/**
 * Where a resource was seen.
 *
 * @public
 */
export type Sightings = {
  proposed: boolean;
  merged: boolean;
  live?: LiveResource;
  /** Why the API server would refuse the file in Git. */
  rejection?: string;
};

type Verdict = Omit<Summary, 'facts' | 'label'> & { label?: string };

function valueAt(
  live: LiveResource | undefined,
  path: string,
): string | number | boolean | undefined {
  const value: unknown = get(live, parsePath(path));
  return value === '' || typeof value === 'object'
    ? undefined
    : (value as string | number | boolean | undefined);
}

function matches(
  { when }: Diagnosis,
  live: LiveResource,
  now: number,
): boolean {
  const age = now - Date.parse(live.metadata.creationTimestamp ?? '');
  return (
    Object.entries(when.fields).every(
      ([path, value]) => valueAt(live, path) === value,
    ) &&
    (when.olderThanSeconds === undefined || age > when.olderThanSeconds * 1000)
  );
}

function judgeLive(
  live: LiveResource,
  rules: StatusRules,
  now: number,
): Verdict {
  const { deletionTimestamp, generation = 0 } = live.metadata;
  if (deletionTimestamp) {
    return { phase: 'Decommissioning', explanation: 'It is being deleted.' };
  }

  const find = (type: string): Condition | undefined =>
    live.status?.conditions?.find(condition => condition.type === type);
  // Some controllers omit the field, so its absence is no evidence of lag.
  const isCurrent = (condition?: Condition): boolean =>
    (condition?.observedGeneration ?? generation) >= generation;
  const synced = find('Synced');
  const health = rules.healthy.map(find);

  if (synced?.status === 'False' && isCurrent(synced)) {
    return {
      phase: 'Blocked',
      explanation:
        synced.reason === 'ReconcilePaused'
          ? 'It is paused, so changes are not applied.'
          : 'The platform could not apply it.',
      nextStep: 'Ask the platform team.',
      message: synced.message,
    };
  }
  const outdated = ![synced, ...health].every(isCurrent);
  const unhealthy = health.filter(condition => condition?.status !== 'True');
  if (outdated) {
    return {
      phase: 'Provisioning',
      label: unhealthy.length ? undefined : 'Updating',
      explanation: 'The latest change is being applied.',
    };
  }

  const own = rules.messagePath && valueAt(live, rules.messagePath);
  const message = own ? String(own) : unhealthy[0]?.message;
  const diagnosis = rules.diagnoses.find(each => matches(each, live, now));
  if (diagnosis) {
    const { id, phase, summary, nextStep } = diagnosis;
    return { phase, diagnosis: id, explanation: summary, nextStep, message };
  }
  return unhealthy.length
    ? { phase: 'Provisioning', explanation: 'It is being set up.', message }
    : { phase: 'Ready', label: rules.readyLabel };
}

const BEFORE_THE_CLUSTER: Partial<Record<Phase, string>> = {
  Proposed: 'Nothing happens until the pull request is merged.',
  Merged: 'It is in Git, and waits to be applied to the management cluster.',
};

const REJECTED: Verdict = {
  phase: 'Blocked',
  diagnosis: 'file-rejected',
  explanation:
    'The file in Git cannot be applied, so what it says has no effect.',
  nextStep: 'Mend the file.',
};

/**
 * Says how far a resource has come, or nothing if it was seen nowhere.
 *
 * @param now - milliseconds since 1970
 * @public
 */
export function summarize(
  { proposed, merged, live, rejection }: Sightings,
  rules: StatusRules,
  now: number,
): Summary | undefined {
  if (!live && !merged && !proposed) {
    return undefined;
  }
  const phase = merged ? 'Merged' : 'Proposed';
  const reached: Verdict = live
    ? judgeLive(live, rules, now)
    : { phase, explanation: BEFORE_THE_CLUSTER[phase] };
  const verdict = rejection ? { ...REJECTED, message: rejection } : reached;
  return {
    ...verdict,
    label: verdict.label ?? verdict.phase,
    facts: rules.facts.map(fact => ({
      ...fact,
      value: valueAt(live, fact.path),
    })),
  };
}

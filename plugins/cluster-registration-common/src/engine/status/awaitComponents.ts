import { someNames } from '../findings/someNames';
import type { LiveResource } from '../manifest/types';
import type { RuleScope } from './RuleScope';
import type { Summary } from './types';
import { describeUnread, isFailing, isOutage } from './argoCd/states';

type Waiting = Pick<Summary, 'label' | 'explanation' | 'message'>;

/** Names one version of a resource's spec. */
export function versionOf(live: Partial<LiveResource> | undefined): string {
  return `${live?.metadata?.uid} ${live?.metadata?.generation}`;
}

/** Why the evidence says nothing of the present. A browser's watch can be ahead of it. */
export function doubtOf(scope: RuleScope): Waiting | undefined {
  const { argoCd, argoCdUnread } = scope;
  if (argoCdUnread && isOutage(argoCdUnread)) {
    return {
      label: 'Unknown',
      explanation: `It is registered. Whether its components run is not known: ${describeUnread(argoCdUnread)}.`,
    };
  }
  return argoCd?.about && argoCd.about !== versionOf(scope)
    ? { label: 'Updating', explanation: 'The latest change is being applied.' }
    : undefined;
}

/**
 * What a registered cluster still waits for, if anything.
 *
 * @param awaitsRemoval - false once a component that is switched off has had its time to go
 */
export function awaitComponents(
  { argoCd }: RuleScope,
  awaitsRemoval: boolean,
): Waiting | undefined {
  const { connection, components = [], problems = {} } = argoCd ?? {};
  if (connection === 'unreachable') {
    return {
      label: 'Retrying',
      explanation: 'Argo CD did not reach the cluster, and is trying again.',
      message: argoCd?.message,
    };
  }
  const off = awaitsRemoval ? [] : (problems.removing?.components ?? []);
  const waiting = components.filter(
    ({ id, state }) => state !== 'Healthy' && !off.includes(id),
  );
  if (!waiting.length) {
    return undefined;
  }
  const failing = waiting.filter(({ state }) => isFailing(state));
  const names = someNames(waiting.map(({ title }) => title));
  const label = waiting.every(({ state }) => state === 'Removing')
    ? 'Updating'
    : 'Installing';
  return {
    label: failing.length ? 'Retrying' : label,
    explanation: `It is registered, and waits for Argo CD to finish with ${names}.`,
    message: [...failing, ...waiting].find(each => each.message)?.message,
  };
}

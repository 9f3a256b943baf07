import min from 'lodash/min';
import type { PlatformComponent } from '../components/Catalogue';
import { rendererFor } from '../status/argoCd/sets/rendererFor';
import { UNKNOWN } from '../status/argoCd/sets/renderTemplate';
import type { PlatformSet } from './routesOf';

type Outcome = PlatformComponent['whenSwitchedOff'];

const MAX_RELEASE_NAME = 53;
const NAME = '\u0001';

function outcomeOf(set: PlatformSet): Outcome {
  if (!set.deletes || set.workloads === 'left') {
    return 'left-running';
  }
  // A parent takes its children along, and their own finalizers decide the rest.
  const workloads =
    set.workloads === 'deleted'
      ? (set.children ?? (set.installation.parent ? 'unknown' : 'deleted'))
      : set.workloads;
  return workloads === 'left' ? 'left-running' : workloads;
}

/** What becomes of the workloads once these sets no longer select a cluster. Losing a part counts as deleted. */
export function whenDeselected(sets: PlatformSet[]): Outcome {
  const outcomes = sets.map(outcomeOf);
  return (
    (['deleted', 'unknown'] as const).find(each => outcomes.includes(each)) ??
    'left-running'
  );
}

/** The longest cluster name that fits in these sets' Helm release names. Unless `exact`, it may be less. */
export function nameLimitOf(sets: PlatformSet[]): {
  limit?: number;
  exact: boolean;
} {
  const names = sets
    .flatMap(set =>
      set.generators.flatMap(generator =>
        set.installation.releases.map(
          rendererFor(set, generator, NAME, { labels: {}, annotations: {} }),
        ),
      ),
    )
    .filter(name => name.includes(NAME));
  const limits = names.map(name => {
    const parts = name.replaceAll(UNKNOWN, '').split(NAME);
    const room = MAX_RELEASE_NAME - parts.join('').length;
    return Math.max(1, Math.floor(room / (parts.length - 1)));
  });
  return {
    limit: min(limits),
    exact: !names.some(name => name.includes(UNKNOWN)),
  };
}

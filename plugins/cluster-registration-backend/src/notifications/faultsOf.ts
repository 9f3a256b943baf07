import type {
  ArgoCdHealth,
  Diagnosis,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Fault } from './evaluateObservation';

const COMPONENT = 'component/';

/** A component that breaks is one fault, whichever way it breaks and whatever else is broken. */
export function faultsOf(
  diagnosis: Diagnosis | undefined,
  argoCd: ArgoCdHealth | undefined,
): Fault[] {
  if (!diagnosis) {
    return [];
  }
  const { id, cause, components = [], fixer, summary } = diagnosis;
  // What owners mend is their own, so only the same words are the same cause.
  const shared = cause ?? (fixer === 'platform' ? id : `${id}/${summary}`);
  if (!components.length || argoCd?.connection === 'unreachable') {
    return [{ id, cause: shared }];
  }
  return components.map(each => ({
    id: COMPONENT + each,
    // A diagnosis without a cause of its own, such as a missing project, is not of the component's making.
    cause: cause ? COMPONENT + each : shared,
  }));
}

/** The ids of the faults that are known to be over. One that is merely not diagnosed may not be. */
export function faultsOverIn(argoCd: ArgoCdHealth | undefined): string[] {
  return (argoCd?.components ?? [])
    .filter(({ state }) => state === 'Healthy')
    .map(({ id }) => COMPONENT + id);
}

/** The id of the component that is this cause, if one is. */
export function componentOf(cause: string | undefined): string | undefined {
  return cause?.startsWith(COMPONENT)
    ? cause.slice(COMPONENT.length)
    : undefined;
}

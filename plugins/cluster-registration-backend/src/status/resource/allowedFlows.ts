import {
  type FleetEntry,
  type ResourceResponse,
  checkFile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Scope } from '../../registry/Registry';

/** Which of the flows that edit a resource's file the caller can start. */
export function allowedFlows(
  entry: FleetEntry | undefined,
  { target, caller }: Scope,
): ResourceResponse['may'] {
  const may = (verb: 'change' | 'decommission'): boolean =>
    Boolean(
      entry?.merged &&
      !checkFile(entry.merged) &&
      caller.may(verb, target.config, entry),
    );
  return { change: may('change'), decommission: may('decommission') };
}

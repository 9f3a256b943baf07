import type { DecommissionMode } from '../../profile/hooks/Decommissioning';
import type { DecommissionState } from './types';

const UNKNOWN =
  'The portal does not know what its controller then does. Expect all that it made to be deleted, with its data.';

function describeEffect(
  { merged, live }: DecommissionState,
  noun: string,
): string {
  if (!live) {
    return merged
      ? `Its manifest is removed from Git. The ${noun} is not in the management cluster, and is deleted from there if it arrives first.`
      : `The ${noun} is neither in Git nor in the management cluster.`;
  }
  if (merged) {
    return `Its manifest is removed from Git. The GitOps tool then deletes the ${noun} from the management cluster.`;
  }
  return live.metadata.deletionTimestamp
    ? `The ${noun} is being deleted from the management cluster.`
    : `It has no manifest in Git. The ${noun} is deleted from the management cluster if the GitOps tool prunes it.`;
}

/**
 * The one mode of a profile without code of its own.
 *
 * @param explained - whether the profile's notes say what becomes of all that the resource made
 */
export function plainDeletion(
  state: DecommissionState,
  noun: string,
  explained: boolean,
): DecommissionMode {
  const unknown = !explained && (state.merged || state.live);
  return {
    id: 'delete',
    title: 'Delete it',
    effects: [
      { subject: 'The resource', text: describeEffect(state, noun) },
      ...(unknown ? [{ subject: 'What it made', text: UNKNOWN }] : []),
    ],
    warnings: [],
    preparations: [],
    deregisters: true,
  };
}

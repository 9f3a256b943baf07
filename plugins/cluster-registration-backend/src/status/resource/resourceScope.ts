import { NotAllowedError } from '@backstage/errors';
import type {
  FleetEntry,
  ResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../../auth/Caller';
import type { Scope } from '../../registry/Registry';
import type { Services } from '../Services';

/** Without an entry, the resource exists nowhere. */
export type ResourceScope = Scope & { ref: ResourceRef; entry?: FleetEntry };

/** Throws unless the caller may see the resource, or that there is none. */
export function resourceScope(
  ref: ResourceRef,
  caller: Caller,
  { registry, fleet }: Services<'registry' | 'fleet'>,
): ResourceScope {
  const scope = registry.scope(ref, caller);
  const { config } = scope.target;
  const entry = fleet.get(ref);
  if (!caller.maySee(config, entry ?? ref)) {
    throw new NotAllowedError(
      `${caller.name} may not read the ${scope.profile.noun} ${ref.name}. ${config.help ?? ''}`.trim(),
    );
  }
  return { ...scope, ref, entry };
}

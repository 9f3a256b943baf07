import {
  applyDefaults,
  formatErrors,
  hasErrors,
  plainProfile,
  servedKinds,
  validateManifest,
  type Manifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Xrd } from '../types';

/** An XR as the API server would store it. Throws what it would refuse. */
export function admit(xr: Manifest, xrd: Xrd): Manifest {
  const [{ type, schema }] = servedKinds(xrd);
  const stored = {
    ...xr,
    metadata: {
      ...(type.namespaced && { namespace: 'default' }),
      ...xr.metadata,
    },
  };
  const findings = validateManifest(stored, plainProfile({ type, schema }), {
    previous: 'none',
  });
  if (hasErrors(findings)) throw new Error(formatErrors(findings));
  return applyDefaults(stored, schema);
}

import {
  applyDefaults,
  formatErrors,
  hasErrors,
  validateManifest,
  type Manifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Xrd } from '../types';
import { crdFromXrd } from './crdFromXrd';

/** An XR as the API server would store it. Throws what it would refuse. */
export function admit(xr: Manifest, xrd: Xrd): Manifest {
  const { group, names, scope, versions } = crdFromXrd(xrd).spec;
  const [{ name: version, schema }] = versions;
  const namespaced = scope === 'Namespaced';
  const stored = {
    ...xr,
    metadata: { ...(namespaced && { namespace: 'default' }), ...xr.metadata },
  };
  const findings = validateManifest(
    stored,
    {
      id: xrd.metadata.name,
      noun: names.kind,
      type: {
        group,
        version,
        kind: names.kind,
        plural: names.plural,
        namespaced,
      },
      schema: schema.openAPIV3Schema,
      presets: [],
      entity: { type: names.kind },
      nameScopes: [],
      status: { facts: [], healthy: [], diagnoses: [] },
    },
    { previous: 'none' },
  );
  if (hasErrors(findings)) throw new Error(formatErrors(findings));
  return applyDefaults(stored, schema.openAPIV3Schema);
}

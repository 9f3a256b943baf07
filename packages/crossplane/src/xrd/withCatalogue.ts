import {
  type Catalogue,
  embedCatalogue,
  schemaWithComponents,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Xrd } from '../types';

/** The XRD with a catalogue's toggles, settings and rules, and with the catalogue itself for the portal to read. */
export function withCatalogue(xrd: Xrd, catalogue: Catalogue): Xrd {
  const versions = xrd.spec.versions.map(version => ({
    ...version,
    schema: {
      openAPIV3Schema: schemaWithComponents(
        version.schema?.openAPIV3Schema ?? {},
        catalogue,
      ),
    },
  }));
  return embedCatalogue({ ...xrd, spec: { ...xrd.spec, versions } }, catalogue);
}

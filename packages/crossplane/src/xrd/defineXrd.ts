import {
  type ResourceType,
  SCHEMA_REVISION,
  type Schema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { PrinterColumn, Xrd } from '../types';

/** An XRD with one version, served by the Composition of that name. */
export function defineXrd(
  { group, version, kind, plural }: ResourceType,
  options: { composition: string; columns: PrinterColumn[]; schema: Schema },
): Xrd {
  return {
    apiVersion: 'apiextensions.crossplane.io/v2',
    kind: 'CompositeResourceDefinition',
    metadata: {
      name: `${plural}.${group}`,
      annotations: {
        [SCHEMA_REVISION.annotation]: String(SCHEMA_REVISION.current),
      },
    },
    spec: {
      group,
      names: { kind, plural },
      scope: 'Namespaced',
      defaultCompositionRef: { name: options.composition },
      versions: [
        {
          name: version,
          served: true,
          referenceable: true,
          additionalPrinterColumns: options.columns,
          schema: { openAPIV3Schema: options.schema },
        },
      ],
    },
  };
}

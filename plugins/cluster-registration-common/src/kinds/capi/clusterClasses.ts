import type { LiveResource } from '../../engine/manifest/types';
import type { Schema } from '../../engine/schema/Schema';
import type { ClusterClass, Topology } from './types';

export function findClusterClass(
  { classRef }: Topology,
  clusterNamespace: string | undefined,
  related: LiveResource[],
): ClusterClass | undefined {
  const namespace = classRef?.namespace || clusterNamespace;
  return (related as ClusterClass[]).find(
    ({ metadata }) =>
      metadata.name === classRef?.name && metadata.namespace === namespace,
  );
}

/**
 * A class's variables as the fields of one object. They come from its status,
 * as that also has those that its extensions declare.
 */
export function variablesSchema({ status }: ClusterClass): Schema {
  const variables = (status?.variables ?? []).filter(
    ({ definitions }) => definitions.length > 0,
  );
  return {
    type: 'object',
    properties: Object.fromEntries(
      variables.map(({ name, definitions }) => [
        name,
        definitions[0].schema.openAPIV3Schema,
      ]),
    ),
    required: variables
      .filter(({ definitions }) => definitions[0].required)
      .map(({ name }) => name),
  };
}

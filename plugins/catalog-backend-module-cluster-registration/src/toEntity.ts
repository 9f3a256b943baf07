import {
  ANNOTATION_EDIT_URL,
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  ANNOTATION_SOURCE_LOCATION,
  ANNOTATION_VIEW_URL,
  type ResourceEntity,
  parseEntityRef,
} from '@backstage/catalog-model';
import {
  PLUGIN_ID,
  RESOURCE_ANNOTATION,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { EntityItem } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';

/**
 * Holds no phase: that changes too often for the catalog, and the card reads it live.
 * Only a target can ask for the stock Kubernetes tab, which reads with one account for all teams.
 */
export function toEntity(item: EntityItem): ResourceEntity {
  const { name, namespace } = parseEntityRef(item.entityRef);
  const { description, file, pullRequest } = item;
  const { annotations, labels, tags, system } = item.fields ?? {};
  const resource = formatResourceRef(item.ref);
  // Not of the type "url", or the catalog would try to read entities from the manifest.
  const location = `${PLUGIN_ID}:${resource}`;
  const source = file?.url ?? pullRequest?.url;
  const links = [
    ...(pullRequest
      ? [
          {
            url: pullRequest.url,
            title: `Pending in pull request #${pullRequest.number}`,
          },
        ]
      : []),
    ...(item.fields?.links ?? []),
  ];
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: {
      name,
      namespace,
      ...(name !== item.ref.name && { title: item.ref.name }),
      ...(description && { description }),
      ...(labels && { labels }),
      ...(tags && { tags }),
      ...(links.length > 0 && { links }),
      annotations: {
        ...annotations,
        [RESOURCE_ANNOTATION]: resource,
        [ANNOTATION_LOCATION]: location,
        [ANNOTATION_ORIGIN_LOCATION]: location,
        ...(source && {
          [ANNOTATION_SOURCE_LOCATION]: `url:${source}`,
          [ANNOTATION_VIEW_URL]: source,
        }),
        ...(file && { [ANNOTATION_EDIT_URL]: file.editUrl }),
      },
    },
    spec: {
      type: item.entityType,
      owner: item.owner ?? 'unknown',
      ...(system && { system }),
    },
  };
}

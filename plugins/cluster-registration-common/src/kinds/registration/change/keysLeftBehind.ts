import get from 'lodash/get';
import { formatPath } from '../../../engine/findings/fieldPath';
import type { Consequence } from '../../../engine/profile/hooks/Consequence';
import { CLUSTERBOOK_CLUSTER } from '../constants';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { shellWord } from '../shellWord';

/** The operator never removes a label or an annotation from the Argo CD Secret. */
export function keysLeftBehind(
  before: ResolvedRegistration,
  after: ResolvedRegistration,
): Consequence[] {
  const secret = before.existingSecret?.value ?? {
    name: `cluster-${before.manifest.metadata.name}`,
    namespace: before.argocdNamespace.value,
  };
  const stays = (
    noun: 'label' | 'annotation',
    key: string,
    path: string,
  ): Consequence => ({
    severity: 'warning',
    code: `${noun}-stays`,
    path,
    message: `The ${noun} ${key} stays on the Argo CD Secret, as the operator never removes one. Once this is merged, remove it on the cluster where Argo CD runs, or ask the platform team to.`,
    command: `kubectl ${noun === 'label' ? 'label' : 'annotate'} secret ${shellWord(secret.name)} --namespace ${shellWord(secret.namespace)} ${shellWord(`${key}-`)}`,
  });
  const { catalogue } = before.components;
  const gone = (field: 'labels' | 'annotations'): string[] => {
    const all = field === 'labels' ? after.allLabels : after.allAnnotations;
    return Object.keys(before[field]).filter(key => !Object.hasOwn(all, key));
  };
  const prefix = before.existingSecret ? `${CLUSTERBOOK_CLUSTER.group}/` : '';

  return [
    ...gone('labels').map(key =>
      stays('label', prefix + key, formatPath(['spec', 'labels', key])),
    ),
    // A switch of which only the presence counts has no value for off.
    ...catalogue.components
      .filter(
        ({ label }) =>
          Object.hasOwn(before.allLabels, label) &&
          !Object.hasOwn(before.labels, label) &&
          !Object.hasOwn(after.allLabels, label),
      )
      .map(({ label, id }) => stays('label', label, `spec.platform.${id}`)),
    ...gone('annotations').map(key =>
      stays('annotation', key, formatPath(['spec', 'annotations', key])),
    ),
    // The environment's settings go with their component, and nothing reads them then.
    ...catalogue.settings
      .filter(
        ({ path }) =>
          get(before.spec.settings, path) !== undefined &&
          before.componentSettings[path] &&
          !after.componentSettings[path],
      )
      .map(({ annotation, path }) =>
        stays('annotation', annotation, `spec.settings.${path}`),
      ),
  ];
}

import get from 'lodash/get';
import { formatPath } from '../../../engine/findings/fieldPath';
import type { Consequence } from '../../../engine/profile/hooks/Consequence';
import { COMPONENT_SETTINGS } from '../catalogue';
import { CLUSTERBOOK_CLUSTER } from '../constants';
import { resolveSettings } from '../settings/resolveSettings';
import { shellWord } from '../shellWord';
import type { RegistrationState } from './RegistrationState';

/** The operator never removes a label or an annotation from the Argo CD Secret. */
export function keysLeftBehind(
  before: RegistrationState,
  after: RegistrationState,
): Consequence[] {
  const { metadata, spec } = before.manifest;
  const was = resolveSettings(before.manifest, before.environment);
  const is = resolveSettings(after.manifest, after.environment);
  const secret = was.existingSecret?.value ?? {
    name: `cluster-${metadata.name}`,
    namespace: was.argocdNamespace.value,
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
  const gone = (field: 'labels' | 'annotations'): string[] =>
    Object.keys(was[field]).filter(key => !Object.hasOwn(is[field], key));
  const prefix = was.existingSecret ? `${CLUSTERBOOK_CLUSTER.group}/` : '';

  return [
    ...gone('labels').map(key =>
      stays('label', prefix + key, formatPath(['spec', 'labels', key])),
    ),
    ...gone('annotations').map(key =>
      stays('annotation', key, formatPath(['spec', 'annotations', key])),
    ),
    // The environment's settings go with their component, and nothing reads them then.
    ...COMPONENT_SETTINGS.filter(
      ({ path }) => get(spec?.settings, path) && !is.componentSettings[path],
    ).map(({ annotation, path }) =>
      stays('annotation', annotation, `spec.settings.${path}`),
    ),
  ];
}

import {
  AUTO_PROJECT_LABEL,
  COMPONENT_SETTINGS,
  COMPONENTS,
  LABEL_SYNTAX,
  NEEDS,
  NFS_GATE,
  PLATFORMS,
  RESERVED_ANNOTATIONS,
  RESERVED_LABELS,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import pick from 'lodash/pick';
import { kclConstants } from '../../generate/kclConstants';

/** The catalogue, as the constants that the `.k` files read. */
export function catalogueKcl(): string {
  return kclConstants('The catalogue of components.', {
    _UMBRELLAS: Object.fromEntries(
      PLATFORMS.map(({ id, label }) => [id, label]),
    ),
    _COMPONENTS: COMPONENTS.map(component =>
      pick(component, [
        'id',
        'platform',
        'key',
        'label',
        'optIn',
        'requires',
        'excludes',
        'needs',
        'maxNameLength',
      ]),
    ),
    _SETTINGS: [...COMPONENT_SETTINGS],
    _NEEDS: NEEDS,
    _AUTO_PROJECT_LABEL: AUTO_PROJECT_LABEL,
    _NFS_GATE: NFS_GATE,
    _RESERVED_LABELS: Object.values(RESERVED_LABELS).flat(),
    _RESERVED_ANNOTATIONS: Object.values(RESERVED_ANNOTATIONS).flat(),
    _LABEL_SYNTAX: LABEL_SYNTAX,
  });
}

import {
  AUTO_PROJECT_LABEL,
  type Catalogue,
  type ComponentSetting,
  describeEntryNeed,
  LABEL_SYNTAX,
  type LabelSwitch,
  type PlatformComponent,
  REGISTRATION_CATALOGUE_RULES,
  REGISTRATION_NEEDS,
  reservedKeys,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import pick from 'lodash/pick';
import { kclConstants } from '../../generate/kclConstants';

/** An empty value stands for a state in which the label is absent. */
function switchOf({ label, values }: LabelSwitch, optIn: boolean): object {
  return { label, on: values.on ?? '', off: values.off ?? '', optIn };
}

function componentOf(
  component: PlatformComponent,
  { provided }: Catalogue,
): object {
  const { optIn, umbrella, needs, maxNameLength = 0 } = component;
  return {
    ...pick(component, 'id', 'group', 'key'),
    ...switchOf(component, optIn),
    underUmbrella: Boolean(umbrella),
    ...pick(component, 'gates', 'requires', 'excludes'),
    needs: needs.filter(need => typeof need === 'string'),
    entries: needs.flatMap(need =>
      typeof need === 'string' || provided[need.map].includes(need.key)
        ? []
        : {
            field: need.map,
            ...pick(need, 'key', 'value'),
            words: describeEntryNeed(need),
          },
    ),
    maxNameLength,
  };
}

function settingOf(setting: ComponentSetting): object {
  const { required, readBy, schema } = setting;
  const isList = Array.isArray(required);
  return {
    ...pick(setting, 'path', 'annotation', 'readBy'),
    kind: { integer: 'int', boolean: 'bool' }[schema.type ?? ''] ?? 'str',
    assumed: setting.default ?? '',
    required: isList ? required.length > 0 : Boolean(required),
    requiredBy: isList ? required : readBy,
    ...(typeof required === 'object' &&
      !isList && { only: { setting: required.setting, value: required.is } }),
  };
}

/** The catalogue, as the constants that the `.k` files read. */
export function catalogueKcl(catalogue: Catalogue): string {
  const { groups, components, settings } = catalogue;
  const { ownLabels = [], ownAnnotations = [] } = REGISTRATION_CATALOGUE_RULES;
  const reserved = reservedKeys(catalogue);
  return kclConstants('The catalogue of components.', {
    _UMBRELLAS: Object.fromEntries(
      groups.flatMap(({ id, umbrella }) =>
        umbrella ? [[id, switchOf(umbrella, true)]] : [],
      ),
    ),
    _COMPONENTS: components.map(each => componentOf(each, catalogue)),
    _SETTINGS: settings.map(settingOf),
    _NEEDS: REGISTRATION_NEEDS,
    _AUTO_PROJECT_LABEL: AUTO_PROJECT_LABEL,
    _RESERVED_LABELS: [...ownLabels, ...reserved.labels],
    _RESERVED_ANNOTATIONS: [...ownAnnotations, ...reserved.annotations],
    _LABEL_SYNTAX: LABEL_SYNTAX,
  });
}

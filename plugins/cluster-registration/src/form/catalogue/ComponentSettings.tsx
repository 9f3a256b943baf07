import type { JsonValue } from '@backstage/types';
import {
  type EntryNeed,
  type PathSegments,
  type SettingInUse,
  formatPath,
  own,
  settingEdit,
  settingPath,
  settingValues,
  settingsInUse,
  typedSetting,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import groupBy from 'lodash/groupBy';
import uniqBy from 'lodash/uniqBy';
import { Fragment } from 'react';
import { findingText, firstErrorAt } from '../findingText';
import { Fold } from '../Fold';
import { type Field, lockIn } from '../schema/fieldOf';
import { ScalarInput } from '../schema/ScalarInput';
import { SelectInput } from '../schema/SelectInput';
import { setAt } from '../schema/setAt';
import { Section } from '../Section';
import type { CatalogueProps } from './types';
import { useUnusedSettings } from './useUnusedSettings';

function Input(field: Field): JSX.Element {
  if (field.schema.type === 'boolean') {
    const nameOf = (yes: JsonValue): string => (yes === true ? 'Yes' : 'No');
    return <SelectInput {...field} options={[true, false]} nameOf={nameOf} />;
  }
  return field.schema.enum ? (
    <SelectInput {...field} options={field.schema.enum} />
  ) : (
    <ScalarInput {...field} />
  );
}

/** The values that the chosen components read. Those that they can do without are folded away. */
export function ComponentSettings(props: CatalogueProps): JSX.Element | null {
  const { components, enabled, whole, draft, inherited, children } = props;
  const { provided, settingGroups } = components.catalogue;
  const values = settingValues(props, whole.manifest, inherited);
  const inUse = settingsInUse(props, enabled, values);
  useUnusedSettings(props, inUse);

  const errorAt = (path: PathSegments) =>
    firstErrorAt(draft.findings, formatPath(path));
  const fieldAt = (path: PathSegments) => {
    const error = errorAt(path);
    return {
      value: valueAt(whole.manifest, path),
      problem: error && findingText(error),
      locked: lockIn(props, path),
      onChange: (next?: JsonValue) =>
        whole.onChange(setAt(whole.manifest, path, next ?? undefined)),
    };
  };

  function settingInput({ setting, required }: SettingInUse): JSX.Element {
    const { schema } = setting;
    const field = fieldAt(settingPath(props, setting));
    // A map of annotations holds every type as text.
    const typed = (value: JsonValue | undefined): JsonValue | undefined =>
      typeof value === 'string' ? typedSetting(setting, value) : value;
    const fallback = typed(
      (field.value === undefined
        ? values.get(setting.path)?.value
        : undefined) ?? setting.default,
    );
    return (
      <Input
        key={setting.path}
        {...{ ...field, schema, fallback }}
        title={schema.title ?? setting.path}
        help={schema.description}
        value={typed(field.value)}
        required={required && fallback === undefined}
        onChange={next =>
          field.onChange(settingEdit(props, setting, next).value)
        }
      />
    );
  }

  function needInput({ map, key, value, ...words }: EntryNeed): JSX.Element {
    const fallback = own(inherited?.[map], key);
    return (
      <Input
        key={`${map} ${key}`}
        {...fieldAt([...(components[map] ?? []), key])}
        schema={{ type: 'string', ...(value && { enum: [value] }) }}
        title={
          words.title ?? `${map === 'labels' ? 'Label' : 'Annotation'} ${key}`
        }
        help={words.description}
        fallback={fallback}
        required={fallback === undefined}
      />
    );
  }

  const inGroups = (settings: SettingInUse[]): JSX.Element[] =>
    Object.entries(
      groupBy(settings, ({ setting }) => setting.path.split('.').slice(0, -1)),
    ).map(([id, its]) => {
      const group = settingGroups.find(each => each.id === id);
      return group ? (
        <Section key={id} minor title={group.title}>
          {its.map(settingInput)}
        </Section>
      ) : (
        <Fragment key={id}>{its.map(settingInput)}</Fragment>
      );
    });

  const needs = uniqBy(
    enabled
      .flatMap(each => each.needs)
      .filter((need): need is EntryNeed => typeof need !== 'string')
      .filter(
        ({ map, key }) => components[map] && !provided[map].includes(key),
      ),
    ({ map, key }) => `${map} ${key}`,
  );
  const required = inUse.filter(each => each.required);
  const optional = inUse.filter(each => !each.required);
  const optionalInputs = optional.length > 0 && (
    <Fold
      title="Optional component settings"
      summary="Their defaults suit most clusters."
      hasProblem={optional.some(({ setting }) =>
        errorAt(settingPath(props, setting)),
      )}
    >
      {inGroups(optional)}
    </Fold>
  );
  if (required.length === 0 && needs.length === 0 && !children) {
    return optionalInputs || null;
  }
  return (
    <Section
      title="What your components need to know"
      help="A value in grey is the platform’s, and applies unless you type another."
    >
      {needs.map(needInput)}
      {children}
      {inGroups(required)}
      {optionalInputs}
    </Section>
  );
}

import type { JsonObject } from '@backstage/types';
import {
  fieldDefaults,
  formatPath,
  idleFields,
  referencesOf,
  schemaAt,
  topLevelSchema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import mapKeys from 'lodash/mapKeys';
import { useMemo } from 'react';
import { Components } from '../catalogue/Components';
import { switchedMaps } from '../LabelsAndAnnotations';
import { SchemaEditor } from '../schema/SchemaEditor';
import type { CheckedDraft, SpecEditorProps } from '../types';
import { withSchema } from '../withSchema';
import { ChoiceQuestion } from './ChoiceQuestion';
import { overDefaults } from './overDefaults';
import { pruneSchema } from './pruneSchema';
import { ReferencePickers } from './ReferencePickers';
import { belowSpec, withoutFields } from './specFields';

/** The inputs of a kind without a `spec` look for their findings under one. */
function asIfInSpec(draft: CheckedDraft): CheckedDraft {
  const findings = draft.findings.map(finding => ({
    ...finding,
    path: `spec.${finding.path}`,
  }));
  return { ...draft, findings };
}

/** The editor for a profile from configuration: its schema, as the profile would have it asked. */
export function ProfileEditor(props: SpecEditorProps): JSX.Element {
  const { context, draft } = props;
  const { profile } = context;
  const { fields = {}, choices = [], lead } = profile;
  const idle = idleFields(draft.manifest, profile);
  const references = referencesOf(draft.manifest, profile);

  const notAsked = JSON.stringify([
    ...Object.keys(fields).filter(
      path => fields[path].hidden || fields[path].secret,
    ),
    ...idle,
    // Of such a map, only the keys that the profile names are asked for here.
    ...switchedMaps(profile.components)
      .filter(path => !schemaAt(profile.schema, path)?.properties)
      .map(formatPath),
    ...choices.flatMap(({ options }) => options.flatMap(o => o.fields ?? [])),
    ...references.flatMap(({ values }) => Object.keys(values)),
  ]);
  const pruned = useMemo(
    () =>
      withSchema(
        context,
        pruneSchema(context.profile.schema, JSON.parse(notAsked)),
      ),
    [context, notAsked],
  );

  // An answer that no longer applies would stay in the file, out of sight.
  const onChange = (spec: JsonObject): void => {
    const now = idleFields({ ...draft.manifest, spec }, profile);
    props.onChange(
      withoutFields(
        spec,
        now.filter(path => !idle.includes(path)),
      ),
    );
  };
  const editor = { ...props, onChange };
  const defaults = props.previous ? {} : fieldDefaults(draft.manifest, profile);
  return (
    <SchemaEditor
      {...editor}
      context={pruned}
      draft={topLevelSchema(profile.schema) ? asIfInSpec(draft) : draft}
      lead={lead?.map(belowSpec)}
      inherited={mapKeys(defaults, (_, path) => belowSpec(path))}
    >
      {references.length > 0 && (
        <ReferencePickers {...editor} references={references} />
      )}
      {choices.map(choice => (
        <ChoiceQuestion key={choice.title} {...editor} choice={choice} />
      ))}
      <Components {...props} {...overDefaults(props, defaults)} />
    </SchemaEditor>
  );
}

ProfileEditor.placesComponents = true;

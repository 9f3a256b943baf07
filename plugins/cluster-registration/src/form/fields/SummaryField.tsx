import type { JsonObject } from '@backstage/types';
import {
  DESCRIPTION_ANNOTATION,
  type Draft,
  OWNER_ANNOTATION,
  type ProfileData,
  catalogueLabels,
  describeImpact,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import mapValues from 'lodash/mapValues';
import pickBy from 'lodash/pickBy';
import type { FieldProps } from '../types';
import { useCheckedDraft } from '../useCheckedDraft';
import { useFieldValue } from '../useFieldValue';
import { useForm } from '../useForm';

/** Nothing if there are none, so that the review has no empty row. */
function linesOf(
  map: JsonObject = {},
  shownElsewhere: string[],
): string[] | undefined {
  const lines = Object.entries(map)
    .filter(([key]) => !shownElsewhere.includes(key))
    .map(([key, value]) => `${key}: ${value}`);
  return lines.length ? lines : undefined;
}

function summaryOf(draft: Draft, { components }: ProfileData): JsonObject {
  const { description, file, findings, manifest, impact } = draft;
  const {
    features = [],
    settings = [],
    prerequisites = [],
  } = description ?? {};
  const ticks =
    components?.labels[0] === 'metadata'
      ? catalogueLabels(components.catalogue)
      : [];
  const nothing = components && ['Nothing'];
  const summary = {
    features: features.length
      ? features.map(({ group, items }) => `${group}: ${items.join(', ')}`)
      : nothing,
    applications: impact && describeImpact([draft]).map(({ text }) => text),
    settings: settings.map(
      ({ label, value, source }) => `${label}: ${value} (${source})`,
    ),
    labels: linesOf(manifest.metadata.labels, ticks),
    annotations: linesOf(manifest.metadata.annotations, [
      OWNER_ANNOTATION,
      DESCRIPTION_ANNOTATION,
    ]),
    prerequisites: prerequisites.length
      ? prerequisites.flatMap(({ text, command }) =>
          command ? [text, command] : [text],
        )
      : ['Nothing'],
    next: `${findings.find(({ code }) => code === 'already-proposed')?.message ?? `A pull request adds ${file.path}.`} Nothing changes until it is merged.`,
  };
  return pickBy(summary);
}

/**
 * Puts the request into words for the review step. That step can only list the
 * form's values, unless the app replaces it for all templates, so the words are a value.
 */
export function SummaryField(props: FieldProps<JsonObject>): null {
  const form = useForm(props);
  const draft = useCheckedDraft(form);
  const summary =
    draft && form.context && summaryOf(draft, form.context.profile);
  // The form fills in an empty list for each that the template declares as one.
  const lists = pickBy(props.schema.properties, { type: 'array' });
  useFieldValue(
    props,
    summary ? { ...mapValues(lists, () => []), ...summary } : props.formData,
  );
  return null;
}

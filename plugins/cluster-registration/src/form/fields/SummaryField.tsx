import type { JsonObject } from '@backstage/types';
import type { Draft } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { describeImpact } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FieldProps } from '../types';
import { useCheckedDraft } from '../useCheckedDraft';
import { useFieldValue } from '../useFieldValue';
import { useForm } from '../useForm';

function summaryOf(draft: Draft): JsonObject {
  const { description, file, findings, impact } = draft;
  const {
    features = [],
    settings = [],
    prerequisites = [],
  } = description ?? {};
  return {
    features: features.length
      ? features.map(({ group, items }) => `${group}: ${items.join(', ')}`)
      : ['Nothing'],
    ...(impact && {
      applications: describeImpact([draft]).map(({ text }) => text),
    }),
    settings: settings.map(
      ({ label, value, source }) => `${label}: ${value} (${source})`,
    ),
    prerequisites: prerequisites.length
      ? prerequisites.flatMap(({ text, command }) =>
          command ? [text, command] : [text],
        )
      : ['Nothing'],
    next: `${findings.find(({ code }) => code === 'already-proposed')?.message ?? `A pull request adds ${file.path}.`} Nothing changes until it is merged.`,
  };
}

/**
 * Puts the request into words for the review step. That step can only list the
 * form's values, unless the app replaces it for all templates, so the words are a value.
 */
export function SummaryField(props: FieldProps<JsonObject>): null {
  const draft = useCheckedDraft(useForm(props));
  useFieldValue(props, draft ? summaryOf(draft) : props.formData);
  return null;
}

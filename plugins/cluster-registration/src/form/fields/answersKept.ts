import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type ProfileData,
  type Schema,
  catalogueLabels,
  childSchema,
  buildObject,
  isJsonObject,
  objectOf,
  valueAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import omitBy from 'lodash/omitBy';
import { isSet, withoutFields } from '../profile/specFields';
import { getAt, setAt } from '../schema/setAt';
import { armsOf } from '../schema/shapes';

type Presets = { last: JsonObject; next: JsonObject };

function holdsOnlyTicks({ type, properties = {} }: Schema): boolean {
  const fields = Object.values(properties);
  return fields.length ? fields.every(holdsOnlyTicks) : type === 'boolean';
}

/** Of several sets of fields that exclude each other, those that the preset does not take. */
function ruledOut(arms: string[][], has: (field: string) => boolean): string[] {
  const taken = arms.find(arm => arm.some(has));
  return taken ? arms.flat().filter(field => !taken.includes(field)) : [];
}

function keep(
  answers: JsonObject,
  presets: Presets,
  schema: Schema,
): JsonObject {
  const others = ruledOut(armsOf(schema), key =>
    Object.hasOwn(presets.next, key),
  );
  const keptAt = (key: string): JsonValue | undefined => {
    const [answer, last, next] = [answers, presets.last, presets.next].map(
      each => getAt(each, [key]),
    );
    const field = childSchema(schema, key) ?? {};
    if (others.includes(key)) {
      return undefined;
    }
    if (last === undefined && next === undefined) {
      return answer;
    }
    // A null only took something out of the last preset.
    if (answer === null || holdsOnlyTicks(field)) {
      return undefined;
    }
    if (!isJsonObject(answer)) {
      return next === undefined || schema.additionalProperties
        ? answer
        : undefined;
    }
    const inside = { last: objectOf(last), next: objectOf(next) };
    const kept = keep(answer, inside, field);
    return Object.keys(kept).length ? kept : undefined;
  };
  return buildObject(Object.keys(answers), keptAt);
}

/**
 * The answers that outlast a change of preset. A preset replaces a group of ticks
 * as one, and otherwise only the fields that it sets. What was typed into a map stays.
 */
export function answersKept(
  answers: JsonObject,
  presets: Presets,
  { schema, choices = [] }: ProfileData,
): JsonObject {
  const others = choices.flatMap(({ options }) =>
    ruledOut(
      options.map(({ fields = [] }) => fields),
      path => isSet(presets.next, path),
    ),
  );
  return keep(
    withoutFields(answers, others),
    presets,
    schema.properties?.spec ?? {},
  );
}

export type Answers = Record<'spec' | 'labels' | 'annotations', JsonObject>;

const asManifest = ({ spec, ...metadata }: Answers): JsonObject => ({
  metadata,
  spec,
});

/** The same for a whole request, whose ticks may be labels. */
export function answersUnder(
  answers: Answers,
  { last, next }: Record<'last' | 'next', Answers>,
  profile: ProfileData,
): Answers {
  const typed = (map: JsonObject): JsonObject =>
    omitBy(map, value => value === null);
  let kept = asManifest({
    spec: answersKept(
      answers.spec,
      { last: last.spec, next: next.spec },
      profile,
    ),
    labels: typed(answers.labels),
    annotations: typed(answers.annotations),
  });
  const { components } = profile;
  if (components && !components.toggles) {
    const ticks = catalogueLabels(components.catalogue);
    const labelsIn = (manifest: JsonObject): JsonObject =>
      objectOf(valueAt(manifest, components.labels));
    const hasTicks = [last, next].some(preset =>
      ticks.some(label => label in labelsIn(asManifest(preset))),
    );
    const others = omitBy(
      labelsIn(kept),
      (_, key) => hasTicks && ticks.includes(key),
    );
    kept = setAt(
      kept,
      components.labels,
      Object.keys(others).length ? others : undefined,
    );
  }
  const { labels, annotations } = objectOf(kept.metadata);
  return {
    spec: objectOf(kept.spec),
    labels: objectOf(labels),
    annotations: objectOf(annotations),
  };
}

import type { Config } from '@backstage/config';
import type { JsonValue } from '@backstage/types';
import {
  type Kinds,
  type ProfileDefinition,
  isJsonObject,
  parseDefinition,
  suggest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual, omit } from 'lodash';

export const PROFILES_KEY = 'clusterRegistration.profiles';

/** One item of the configuration. Without a usable id, it goes by its position. */
type ConfiguredProfile = { id: string } & (
  | { definition: ProfileDefinition; problem?: undefined }
  | { definition?: undefined; problem: string }
);

function idOf(value: JsonValue): string | undefined {
  return isJsonObject(value) && typeof value.id === 'string'
    ? value.id
    : undefined;
}

function unknownName(
  key: string,
  names: string[],
  known: string[],
): string | undefined {
  const name = names.find(each => !known.includes(each));
  return name && `${key}: There is no "${name}". ${suggest(name, known)}`;
}

/** Known before any cluster answers, so that every replica serves the same one. */
function duplicateOf(
  { schema }: ProfileDefinition,
  earlier: ProfileDefinition[],
): string | undefined {
  const duplicate = earlier.find(
    other =>
      schema && isEqual(omit(other.schema, 'version'), omit(schema, 'version')),
  );
  return (
    duplicate &&
    `schema: The profile "${duplicate.id}" serves this kind already.`
  );
}

/** Reads each profile by itself, so that one's mistake is not another's. */
export function readDefinitions(
  root: Config,
  targets: string[],
  kinds: Kinds,
): ConfiguredProfile[] {
  const values = [root.getOptional<JsonValue>(PROFILES_KEY) ?? []].flat();
  const ids = values.map(idOf);
  const profiles = [
    ...kinds.profiles.map(({ id }) => id),
    ...ids.flatMap(id => id ?? []),
  ];
  const accepted: ProfileDefinition[] = [];
  return values.map((value, index): ConfiguredProfile => {
    const position = `${PROFILES_KEY}[${index}]`;
    if (ids[index] && ids.indexOf(ids[index]) < index) {
      return { id: position, problem: `id: "${ids[index]}" appears twice.` };
    }
    const id = ids[index] ?? position;
    try {
      const definition = parseDefinition(value, kinds);
      const referenced = definition.references?.map(each => each.profile);
      const problem =
        unknownName('targets', definition.targets ?? [], targets) ??
        unknownName('references', referenced ?? [], profiles) ??
        duplicateOf(definition, accepted);
      if (problem) {
        return { id, problem };
      }
      accepted.push(definition);
      return { id, definition };
    } catch (error) {
      return { id, problem: (error as Error).message };
    }
  });
}

import type { JsonValue } from '@backstage/types';
import omit from 'lodash/omit';
import { formatPath } from '../findings/fieldPath';
import { isJsonObject, own } from '../manifest/json';
import type { LiveResource } from '../manifest/types';
import { crossplaneFields } from '../schema/definition/crossplaneFields';
import { ownChoices } from '../schema/ownChoices';
import type { Schema } from '../schema/Schema';
import { topLevelFields, topLevelSchema } from '../schema/topLevelFields';
import { withoutSecrets } from './declared/withoutSecrets';
import type { Description } from './hooks/Description';
import { labelOf } from './labelOf';
import type { ProfileData } from './Profile';

const MAX_LENGTH = 200;
// By Crossplane's convention, these hold all that there is to say.
const WRAPPERS = ['parameters', 'forProvider'];

function textOf(value: JsonValue | undefined): string {
  const isWords =
    Array.isArray(value) && value.every(item => typeof item === 'string');
  const plain = isWords ? value.join(', ') : value;
  const text = (
    typeof plain === 'string' ? plain : JSON.stringify(plain)
  ).replace(/\s+/g, ' ');
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
}

function leaves(
  value: JsonValue | undefined,
  schema: Schema,
  names: string[],
  segments: string[],
): Description['settings'] {
  if (isJsonObject(value) && schema.properties) {
    return Object.entries(value).flatMap(([key, child]) =>
      leaves(
        child,
        own(schema.properties, key) ?? {},
        names.length === 0 && WRAPPERS.includes(key) ? [] : [...names, key],
        [...segments, key],
      ),
    );
  }
  const label = schema.title ?? (labelOf(names) || 'Settings');
  return [
    {
      label,
      value: textOf(value),
      source: 'chosen',
      path: formatPath(segments),
    },
  ];
}

/** What a spec says beyond its defaults, field by field. */
export function describeFields(
  manifest: LiveResource,
  profile: ProfileData,
): Description['settings'] {
  const shown = withoutSecrets(manifest, profile);
  const topLevel = topLevelSchema(profile.schema);
  const schema = topLevel ?? profile.schema.properties?.spec;
  const spec = topLevel ? topLevelFields(shown) : shown.spec;
  if (!schema || !spec) {
    return [];
  }
  const chosen = ownChoices(
    omit(spec, crossplaneFields(profile.schema)),
    schema,
  );
  return leaves(
    chosen,
    { properties: {}, ...schema },
    [],
    topLevel ? [] : ['spec'],
  );
}

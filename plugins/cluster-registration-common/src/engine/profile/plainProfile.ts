import type { Profile } from './Profile';

/** A profile that asks for nothing but what the API server would. The versions of a kind share its id. */
export function plainProfile({
  type,
  schema,
}: Pick<Profile, 'type' | 'schema'>): Profile {
  return {
    id: `${type.plural}.${type.group}`,
    noun: type.kind,
    type,
    schema,
    presets: [],
    entity: { type: type.kind },
    nameScopes: [],
    status: { facts: [], healthy: [], diagnoses: [] },
  };
}

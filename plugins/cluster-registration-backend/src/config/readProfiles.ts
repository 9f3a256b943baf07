import type { Config } from '@backstage/config';
import type { JsonObject } from '@backstage/types';
import {
  BUILT_IN_PROFILES,
  type Preset,
  type Profile,
  apiVersionOf,
  formatFinding,
  suggest,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { readId, requireUniqueIds } from './ids';

const KEY = 'clusterRegistration.profiles';

/** A preset may be incomplete, but what it does say must be right. */
const PRESET_MISTAKES = [
  'unknown-field',
  'wrong-type',
  'not-a-string',
  'invalid-value',
];

function readPreset(config: Config, profile: Profile): Preset {
  const preset = {
    id: readId(config, `${KEY}[].presets`),
    title: config.getString('title'),
    description: config.getOptionalString('description'),
    spec: config.get<JsonObject>('spec'),
  };
  const example = {
    apiVersion: apiVersionOf(profile.type),
    kind: profile.type.kind,
    metadata: { name: 'example' },
    spec: preset.spec,
  };
  const mistakes = validateManifest(example, profile, {
    previous: 'unknown',
  }).filter(({ code }) => PRESET_MISTAKES.includes(code));
  if (mistakes.length) {
    throw new Error(
      `The preset '${preset.id}' in ${KEY} is wrong. ${mistakes.map(formatFinding).join(' ')}`,
    );
  }
  return preset;
}

function readProfile(config: Config): Profile {
  const id = readId(config, KEY);
  const profile = BUILT_IN_PROFILES.find(each => each.id === id);
  if (!profile) {
    const known = BUILT_IN_PROFILES.map(each => each.id);
    throw new Error(
      `${KEY} names the unknown profile '${id}'. ${suggest(id, known)}`,
    );
  }
  const presets = (config.getOptionalConfigArray('presets') ?? []).map(preset =>
    readPreset(preset, profile),
  );
  return { ...profile, presets: requireUniqueIds(presets, `${KEY}[].presets`) };
}

/** The profiles to serve, the default one first. */
export function readProfiles(root: Config): Profile[] {
  const configured = requireUniqueIds(
    (root.getOptionalConfigArray(KEY) ?? []).map(readProfile),
    KEY,
  );
  return BUILT_IN_PROFILES.map(
    profile => configured.find(({ id }) => id === profile.id) ?? profile,
  );
}

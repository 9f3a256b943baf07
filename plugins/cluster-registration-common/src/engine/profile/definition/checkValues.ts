import type { JsonObject } from '@backstage/types';
import pick from 'lodash/pick';
import set from 'lodash/set';
import type { Finding } from '../../findings/Finding';
import { formatPath, isWithin, parsePath } from '../../findings/fieldPath';
import { errorAt, formatFinding } from '../../findings/findings';
import { OWNER_ANNOTATION } from '../../manifest/annotations';
import { checkEmbeddedMetadata } from '../../manifest/checkMetadata';
import { checkOwnedKeys } from '../../manifest/ownedKeys';
import { OWNER_PATH } from '../../manifest/owner';
import { checkStructure } from '../../schema/checkStructure';
import { compilePattern } from '../../schema/compilePattern';
import { checkMarkers } from '../../transformed/markers';
import { findSecrets } from '../declared/findSecrets';
import type { Preset, Profile } from '../Profile';
import type { ProfileDefinition } from './ProfileDefinition';

/** These may be incomplete, but what they do say must be right. */
function mistakesIn(partial: JsonObject, profile: Profile): Finding[] {
  const secrets = findSecrets(partial, profile);
  return secrets.length
    ? secrets
    : checkStructure(partial, profile.schema).filter(
        ({ code }) => code !== 'missing-field',
      );
}

function at(key: string, finding: Finding): Finding {
  return errorAt(key, finding.code, formatFinding(finding));
}

function checkPreset(preset: Preset, profile: Profile): Finding[] {
  const metadata = pick(preset, 'labels', 'annotations');
  const message = 'Each request names its own owner.';
  return [
    ...mistakesIn({ spec: preset.spec }, profile),
    ...checkEmbeddedMetadata(metadata, ['metadata']),
    ...checkOwnedKeys({ metadata }),
    ...checkMarkers({ metadata }),
    ...(preset.annotations?.[OWNER_ANNOTATION] === undefined
      ? []
      : [errorAt(OWNER_PATH, 'reserved-key', message, 'Remove it.')]),
  ];
}

/** Checks the values that a profile's presets and defaults would write. */
export function checkValues(profile: Profile): Finding[] {
  return [
    ...profile.presets.flatMap((preset, index) =>
      checkPreset(preset, profile).map(each => at(`presets[${index}]`, each)),
    ),
    ...Object.entries(profile.fields ?? {}).flatMap(([path, field]) =>
      field.default === undefined
        ? []
        : mistakesIn(set({}, parsePath(path), field.default), profile)
            .filter(each => isWithin(each.path, path))
            .map(each => at(formatPath(['fields', path, 'default']), each)),
    ),
  ];
}

export function checkOverlays({ fields = {} }: ProfileDefinition): Finding[] {
  return Object.entries(fields).flatMap(([path, { pattern, overlay }]) => {
    const key = (...rest: string[]): string =>
      formatPath(['fields', path, ...rest]);
    if (overlay?.default !== undefined) {
      const message = 'The API server would not know this default.';
      const hint = 'Put it beside overlay, and it is written out.';
      return errorAt(key('overlay', 'default'), 'invalid-value', message, hint);
    }
    try {
      compilePattern(pattern ?? '');
      return [];
    } catch (error) {
      const message = `This does not compile: ${(error as Error).message}.`;
      return errorAt(key('pattern'), 'invalid-value', message);
    }
  });
}

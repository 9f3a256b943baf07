import type { JsonObject } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote, warningAt } from '../../findings/findings';
import { fieldsAt, firstValueAt } from '../../manifest/fieldPatterns';
import type { ProfileRule } from '../Declarations';
import type { ProfileData } from '../Profile';
import { checkArgoCdName } from './argoCdCluster';
import { type CelVariables, holds, run } from './expressions';
import { checkLabelMap, labelMapOf } from './labelMap';

/** The portal would lose sight of a resource that it does not serve. */
function checkServed(
  manifest: JsonObject,
  { type, noun }: ProfileData,
): Finding[] {
  return Object.entries(type.only ?? {})
    .filter(([path, text]) => firstValueAt(manifest, path) !== text)
    .map(([path, text]) =>
      errorAt(
        path,
        'invalid-value',
        `This must be ${quote(text)} in every ${noun}.`,
      ),
    );
}

function checkImmutable(profile: ProfileData, change: CelVariables): Finding[] {
  const { self, oldSelf } = change;
  return Object.entries(profile.fields ?? {}).flatMap(
    ([pattern, { immutable, immutableWhen }]) =>
      oldSelf &&
      immutable &&
      !isEqual(fieldsAt(self, pattern), fieldsAt(oldSelf, pattern)) &&
      holds(immutableWhen, change, profile.schema)
        ? errorAt(
            pattern.split('[*]')[0],
            'immutable',
            `This cannot change. ${immutable}`,
          )
        : [],
  );
}

function checkRule(
  { rule, message, hint, path = '', severity = 'error' }: ProfileRule,
  change: CelVariables,
  { schema }: ProfileData,
): Finding[] {
  const { oldSelf } = change;
  const aboutChange = /\boldSelf\b/.test(rule);
  if (aboutChange && !oldSelf) {
    return [];
  }
  const result = run(rule, change, schema);
  if (result.outcome === 'value' && result.value === true) {
    return [];
  }
  // A problem that a resource already has must not block other changes to it.
  const wasThere =
    oldSelf && !aboutChange && !holds(rule, { self: oldSelf }, schema);
  const advice =
    result.outcome === 'value'
      ? hint
      : `The rule could not be evaluated: ${result.reason}.`;
  return [
    {
      ...errorAt(path, 'rule', message, advice),
      severity: wasThere ? 'warning' : severity,
    },
  ];
}

function checkIneffective(
  written: JsonObject,
  self: JsonObject,
  profile: ProfileData,
): Finding[] {
  return Object.entries(profile.fields ?? {})
    .filter(([, { when }]) => !holds(when, { self }, profile.schema))
    .flatMap(([pattern, { when }]) =>
      fieldsAt(written, pattern).map(({ path }) =>
        warningAt(
          path,
          'no-effect',
          'This has no effect here.',
          `It applies only when ${when?.replace(/\bself\./g, '')}.`,
        ),
      ),
    );
}

/**
 * Runs what a profile declares beyond the schema.
 *
 * @param written - the manifest without defaults
 * @param change - both versions with defaults and the right types
 */
export function checkDeclarations(
  written: JsonObject,
  change: CelVariables,
  profile: ProfileData,
): Finding[] {
  const labelMap = labelMapOf(profile);
  return [
    ...checkServed(written, profile),
    ...(labelMap ? checkLabelMap(labelMap, written) : []),
    ...(profile.argoCdCluster
      ? checkArgoCdName(written, profile.argoCdCluster)
      : []),
    ...checkImmutable(profile, change),
    ...(profile.rules ?? []).flatMap(rule => checkRule(rule, change, profile)),
    ...checkIneffective(written, change.self, profile),
  ];
}

import type { JsonObject } from '@backstage/types';
import isEmpty from 'lodash/isEmpty';
import isUndefined from 'lodash/isUndefined';
import mapValues from 'lodash/mapValues';
import omitBy from 'lodash/omitBy';
import pick from 'lodash/pick';
import unionBy from 'lodash/unionBy';
import { errorAt } from '../../findings/findings';
import { normalizeOwner } from '../../manifest/owner';
import { own } from '../../manifest/json';
import { servedKinds } from '../../schema/definition/servedKinds';
import { ARGO_CD_NAMES } from '../declared/argoCdCluster';
import { withCode } from '../declared/withCode';
import type { Kinds, Profile } from '../Profile';
import { applyGates } from './applyGates';
import { applyOverlays } from './applyOverlays';
import { checkAgainstSchema } from './checkAgainstSchema';
import { checkOverlays, checkValues } from './checkValues';
import { chooseKind } from './chooseKind';
import { checkComponentPaths, declaredComponents } from './declaredComponents';
import { declaredPresets } from './declaredPresets';
import { defaultStatus } from './defaultStatus';
import type { ProfileDefinition } from './ProfileDefinition';
import { ProfileError } from './ProfileError';

const SETTINGS = [
  'hidden',
  'when',
  'default',
  'defaultExpression',
  'immutable',
  'immutableWhen',
  'secret',
  'privileged',
] as const;

const AS_WRITTEN = [
  'code',
  'targets',
  'lead',
  'choices',
  'rules',
  'references',
  'changeNotes',
  'decommissionNotes',
] as const;

/** The profile that a kind gets when nothing is said of it. */
function defaultProfile(
  { id, schema = {}, namespace, only, argoCd }: ProfileDefinition,
  document: JsonObject,
): Profile {
  let kinds;
  try {
    kinds = servedKinds(document);
  } catch (error) {
    const { message } = error as Error;
    throw new ProfileError([errorAt('schema', 'invalid-value', message)]);
  }
  const { chosen, versions } = chooseKind(kinds, schema);
  if (namespace && !chosen.type.namespaced) {
    const message = `${chosen.type.kind} has no namespace.`;
    throw new ProfileError([errorAt('namespace', 'invalid-value', message)]);
  }
  if (argoCd && !argoCd.namespace && !chosen.type.namespaced) {
    const message = `${chosen.type.kind} has no namespace, so name that of the cluster’s Secret.`;
    throw new ProfileError([
      errorAt('argoCd.namespace', 'missing-field', message),
    ]);
  }
  return {
    id,
    noun: chosen.type.kind,
    type: {
      ...chosen.type,
      ...(namespace && { namespaced: false, sharedNamespace: namespace }),
      ...(only && { only }),
    },
    schema: chosen.schema,
    presets: [],
    entity: { type: id },
    nameScopes: argoCd ? [ARGO_CD_NAMES] : [],
    status: defaultStatus(chosen),
    versions: versions.map(each => pick(each, 'type', 'schema')),
  };
}

/**
 * Turns a parsed definition into the profile that the engine serves.
 *
 * @param document - its XRD or CRD, unless it is one of `kinds`
 * @throws ProfileError
 */
export function buildProfile(
  written: ProfileDefinition,
  document: JsonObject | undefined,
  kinds: Kinds,
): Profile {
  const whole = kinds.profiles.find(({ id }) => id === written.id);
  const base = whole ?? defaultProfile(written, document ?? {});
  const code = whole ?? own(kinds.code, written.code ?? '');
  ProfileError.throwIfAny([
    ...checkAgainstSchema(written, base.schema),
    ...checkComponentPaths(written, base.schema),
    ...checkOverlays(written),
  ]);
  const definition = applyGates(written, base.schema);
  const { noun = base.noun, entityType, groups, fields = {} } = definition;
  const components = written.components
    ? declaredComponents(written.components)
    : base.components;
  const profile = withCode(
    {
      ...base,
      ...pick(definition, AS_WRITTEN),
      ...(components && { components }),
      ...(written.argoCd && { argoCdCluster: written.argoCd }),
      noun,
      presets: unionBy(
        declaredPresets(definition, { components }),
        base.presets,
        'id',
      ),
      schema: applyOverlays(base.schema, fields),
      entity: entityType ? { type: entityType } : base.entity,
      groups: groups?.map(group => normalizeOwner(group) ?? group),
      fields: {
        ...base.fields,
        ...omitBy(
          mapValues(fields, field => pick(field, SETTINGS)),
          isEmpty,
        ),
      },
      status: written.status
        ? { ...base.status, ...omitBy(definition.status, isUndefined) }
        : base.status,
    },
    code,
  );
  ProfileError.throwIfAny(checkValues(profile));
  return profile;
}

import type { JsonObject, JsonValue } from '@backstage/types';
import uniq from 'lodash/uniq';
import type { Finding } from '../../engine/findings/Finding';
import { errorAt, quote, warningAt } from '../../engine/findings/findings';
import { isJsonObject } from '../../engine/manifest/json';
import type { LiveResource, Manifest } from '../../engine/manifest/types';
import { dotProblem, expandExtension, hookFields } from './expandExtension';
import type { ExtensionConfig } from './types';

type Patch = { name: string; definitions?: JsonValue; external?: JsonObject };

const NAME_LABEL = 'kubernetes.io/metadata.name';

/** A short form that cannot be expanded stays, for {@link checkPatches} to explain. */
export function expandPatches(
  manifest: Manifest,
  related: LiveResource[] | undefined,
): Manifest {
  const patches = manifest.spec?.patches;
  if (!related || !Array.isArray(patches)) {
    return manifest;
  }
  const expand = (patch: JsonValue): JsonValue => {
    if (
      !isJsonObject(patch) ||
      !isJsonObject(patch.external) ||
      typeof patch.external.extension !== 'string'
    ) {
      return patch;
    }
    const expansion = expandExtension(
      patch.external,
      manifest.apiVersion,
      related as ExtensionConfig[],
    );
    return 'external' in expansion ? { ...patch, ...expansion } : patch;
  };
  return {
    ...manifest,
    spec: { ...manifest.spec, patches: patches.map(expand) },
  };
}

/** Of a namespace's labels, only its name is known here. */
function excludes({ spec }: ExtensionConfig, namespace: string): boolean {
  const { matchLabels = {}, matchExpressions = [] } =
    spec?.namespaceSelector ?? {};
  return (
    (matchLabels[NAME_LABEL] ?? namespace) !== namespace ||
    matchExpressions.some(
      ({ key, operator, values = [] }) =>
        key === NAME_LABEL &&
        operator === (values.includes(namespace) ? 'NotIn' : 'In'),
    )
  );
}

function checkExternal(
  external: JsonObject,
  path: string,
  { apiVersion, metadata }: Manifest,
  configs: ExtensionConfig[] | undefined,
): Finding[] {
  if (external.extension !== undefined) {
    const expansion = configs && expandExtension(external, apiVersion, configs);
    const { problem, hint } =
      expansion && 'problem' in expansion
        ? expansion
        : {
            problem:
              'Cluster API does not know this short form, and expanding it takes the cluster’s ExtensionConfigs.',
            hint: 'Send it through the portal, which commits the long form.',
          };
    return [errorAt(`${path}.extension`, 'cannot-expand', problem, hint)];
  }
  const fields = hookFields(apiVersion);
  if (!external[fields.GeneratePatches] && !external[fields.ValidateTopology]) {
    return [
      errorAt(
        path,
        'invalid-value',
        `Set extension, ${fields.GeneratePatches} or ${fields.ValidateTopology}.`,
      ),
    ];
  }
  const named = Object.values(fields).filter(field => external[field]);
  const owners = uniq(
    named.map(field => String(external[field]).split('.')[1]),
  );
  return [
    ...named.flatMap(field => {
      const problem = dotProblem(String(external[field]));
      return problem
        ? errorAt(`${path}.${field}`, 'invalid-value', problem)
        : [];
    }),
    ...(configs ?? [])
      .filter(
        config =>
          owners.includes(config.metadata.name) &&
          excludes(config, metadata.namespace ?? ''),
      )
      .map(config =>
        warningAt(
          path,
          'extension-excludes-namespace',
          `The namespaceSelector of the ExtensionConfig ${quote(config.metadata.name)} leaves out ${metadata.namespace}, so it is not called for clusters there.`,
        ),
      ),
  ];
}

export function checkPatches(
  manifest: Manifest,
  related: LiveResource[] | undefined,
): Finding[] {
  const patches = (manifest.spec?.patches ?? []) as Patch[];
  return patches.flatMap(({ name, definitions, external }, index) => {
    const path = `spec.patches[${index}]`;
    if (
      name === 'inline' ||
      patches.findIndex(other => other.name === name) < index
    ) {
      return errorAt(
        `${path}.name`,
        'invalid-value',
        `The name ${quote(name)} is ${name === 'inline' ? 'reserved' : 'used twice'}.`,
        'Choose another.',
      );
    }
    if (Boolean(definitions) === Boolean(external)) {
      return errorAt(
        path,
        'invalid-value',
        'A patch has either definitions or external.',
      );
    }
    return external
      ? checkExternal(
          external,
          `${path}.external`,
          manifest,
          related as ExtensionConfig[] | undefined,
        )
      : [];
  });
}

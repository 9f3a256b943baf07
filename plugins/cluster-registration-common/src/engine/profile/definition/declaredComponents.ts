import type { JsonObject } from '@backstage/types';
import compact from 'lodash/compact';
import type { Catalogue, ProfileComponents } from '../../components/Catalogue';
import {
  catalogueOfValue,
  CatalogueError,
  parseCatalogue,
} from '../../components/parseCatalogue';
import { parsePath } from '../../findings/fieldPath';
import type { Finding } from '../../findings/Finding';
import { errorAt } from '../../findings/findings';
import type { Schema } from '../../schema/Schema';
import { explainUnknownPath, schemaAt } from '../../schema/schemaAt';
import { checkExpression } from './checkExpression';
import type {
  ComponentsDefinition,
  ProfileDefinition,
} from './ProfileDefinition';
import { ProfileError } from './ProfileError';

/**
 * Puts the content of `components.file` in its place.
 *
 * @throws ProfileError
 */
export function withCatalogueFile(
  definition: ProfileDefinition,
  read: (file: string) => string,
): ProfileDefinition {
  if (!definition.components?.file) return definition;
  const { file, ...rest } = definition.components;
  try {
    const catalogue = parseCatalogue(read(file)).source as JsonObject;
    return { ...definition, components: { ...rest, catalogue } };
  } catch (error) {
    const message = `${file}: ${(error as Error).message}`;
    throw new ProfileError([
      errorAt('components.file', 'invalid-value', message),
    ]);
  }
}

/** What can be told of these keys without the kind's schema. */
export function checkComponentKeys({
  components,
  argoCd,
}: ProfileDefinition): Finding[] {
  return compact([
    components &&
      !components.file === !components.catalogue &&
      errorAt(
        'components',
        'invalid-value',
        'Give exactly one of catalogue and file.',
      ),
    argoCd &&
      !components &&
      errorAt(
        'argoCd',
        'missing-field',
        'This needs components, which says where the cluster’s labels are.',
      ),
  ]);
}

function checkField(
  key: string,
  path: string | undefined,
  schema: Schema,
  what: 'text' | 'a map of texts',
): Finding[] {
  if (path === undefined) return [];
  const segments = parsePath(path);
  const unknown = explainUnknownPath(schema, segments);
  if (unknown)
    return [errorAt(key, 'unknown-field', unknown.message, unknown.hint)];
  const { type, additionalProperties: values } =
    schemaAt(schema, segments) ?? {};
  const isMap =
    type === 'object' && typeof values === 'object' && values.type === 'string';
  const fits = !type || (what === 'text' ? type === 'string' : isMap);
  // Only these can be changed later.
  const isReachable =
    /^(?:spec[.[]|metadata\.(?:labels|annotations)\b|metadata\.name$)/.test(
      path,
    ) && segments.every(each => typeof each === 'string' && each !== '*');
  return fits && isReachable
    ? []
    : [
        errorAt(
          key,
          'invalid-value',
          `This needs ${what} under spec or metadata, outside any list.`,
        ),
      ];
}

/** Checks the paths under `only`, `components` and `argoCd`. */
export function checkComponentPaths(
  { only = {}, components, argoCd = {} }: ProfileDefinition,
  schema: Schema,
): Finding[] {
  const { name, secretName, registeredWhen } = argoCd;
  return [
    ...Object.keys(only).flatMap(path =>
      checkField('only', path, schema, 'text'),
    ),
    ...checkField(
      'components.labels',
      components?.labels,
      schema,
      'a map of texts',
    ),
    ...checkField(
      'components.annotations',
      components?.annotations,
      schema,
      'a map of texts',
    ),
    ...checkField('argoCd.name', name, schema, 'text'),
    ...checkField('argoCd.secretName', secretName, schema, 'text'),
    ...(registeredWhen
      ? checkExpression(registeredWhen, 'argoCd.registeredWhen', schema, [
          'self',
        ])
      : []),
  ];
}

function catalogueOf({ catalogue = {} }: ComponentsDefinition): Catalogue {
  try {
    return catalogueOfValue(catalogue);
  } catch (error) {
    if (!(error instanceof CatalogueError)) throw error;
    throw new ProfileError(
      error.findings.map(each => ({
        ...each,
        path: compact(['components.catalogue', each.path]).join('.'),
      })),
    );
  }
}

/** @throws ProfileError */
export function declaredComponents(
  definition: ComponentsDefinition,
): ProfileComponents {
  const { labels, annotations } = definition;
  const catalogue = catalogueOf(definition);
  const needsAnnotations =
    catalogue.settings.length > 0 ||
    catalogue.components.some(({ needs }) =>
      needs.some(
        need => typeof need === 'object' && need.map === 'annotations',
      ),
    );
  if (needsAnnotations && !annotations) {
    const message =
      'The catalogue asks for annotations, so give the path of their map.';
    throw new ProfileError([
      errorAt('components.annotations', 'missing-field', message),
    ]);
  }
  return {
    catalogue,
    labels: parsePath(labels),
    ...(annotations && { annotations: parsePath(annotations) }),
  };
}

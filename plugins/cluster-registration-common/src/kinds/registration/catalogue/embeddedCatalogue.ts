import type { JsonValue } from '@backstage/types';
import mapValues from 'lodash/mapValues';
import pickBy from 'lodash/pickBy';
import type { Catalogue } from '../../../engine/components/Catalogue';
import type { CatalogueFile } from '../../../engine/components/catalogueFileSchema';
import {
  CatalogueError,
  catalogueOfValue,
} from '../../../engine/components/parseCatalogue';
import { resolveCatalogue } from '../../../engine/components/resolveCatalogue';
import { errorAt } from '../../../engine/findings/findings';
import { own } from '../../../engine/manifest/json';
import type { Xrd } from '../../../engine/schema/definition/types';
import type { Schema } from '../../../engine/schema/Schema';
import { CLUSTER_REGISTRATION } from '../constants';
import { DEFAULT_CATALOGUE } from './defaultCatalogue';
import { REGISTRATION_CATALOGUE_RULES } from './registrationComponents';

/** On an XRD: the catalogue that it was built from, as JSON. */
export const CATALOGUE_ANNOTATION = 'cluster.stuttgart-things.com/components';

export function embedCatalogue(xrd: Xrd, { source }: Catalogue): Xrd {
  const annotations = {
    ...xrd.metadata.annotations,
    [CATALOGUE_ANNOTATION]: JSON.stringify(source),
  };
  return { ...xrd, metadata: { ...xrd.metadata, annotations } };
}

/** The schema of the version that we serve. */
export function schemaOfXrd(xrd: Xrd): Schema | undefined {
  return xrd.spec.versions.find(
    ({ name }) => name === CLUSTER_REGISTRATION.version,
  )?.schema?.openAPIV3Schema;
}

/** Tells whether an XRD has a field such as `platform.cicd.kro`. */
function fieldsOf(xrd: Xrd): (path: string) => boolean {
  const spec = schemaOfXrd(xrd)?.properties?.spec;
  return path =>
    Boolean(
      path.split('.').reduce((node, key) => own(node?.properties, key), spec),
    );
}

/** The default catalogue, as far as an XRD has fields for it. */
function defaultFor(has: (path: string) => boolean): CatalogueFile {
  const { source } = DEFAULT_CATALOGUE;
  const known = (ids: string[] = []): string[] =>
    ids.filter(id => has(`platform.${id}`));
  const groups = mapValues(source.groups, (group, id) => ({
    ...group,
    components: mapValues(
      pickBy(group.components, (_, key) => has(`platform.${id}.${key}`)),
      entry => ({
        ...entry,
        requires: known(entry.requires),
        excludes: known(entry.excludes),
      }),
    ),
  }));
  return {
    ...source,
    groups: pickBy(groups, each => Object.keys(each.components).length > 0),
    settings: pickBy(source.settings, (_, path) => has(`settings.${path}`)),
  };
}

function parseJson(text: string): JsonValue {
  try {
    return JSON.parse(text);
  } catch {
    throw new CatalogueError([errorAt('', 'wrong-type', 'It is not JSON.')]);
  }
}

/**
 * The catalogue that an XRD was built from. One that names none predates
 * catalogues, and has some of the default's components.
 *
 * @throws CatalogueError
 */
export function catalogueOfXrd(xrd: Xrd): Catalogue {
  const has = fieldsOf(xrd);
  const text = xrd.metadata.annotations?.[CATALOGUE_ANNOTATION];
  if (text === undefined) return resolveCatalogue(defaultFor(has));
  const catalogue = catalogueOfValue(
    parseJson(text),
    REGISTRATION_CATALOGUE_RULES,
  );
  const missing = [
    ...catalogue.components.map(({ id }) => `platform.${id}`),
    ...catalogue.settings.map(({ path }) => `settings.${path}`),
  ].filter(path => !has(path));
  if (missing.length > 0) {
    throw new CatalogueError(
      missing.map(path =>
        errorAt('', 'unknown-field', `The XRD has no field for ${path}.`),
      ),
    );
  }
  return catalogue;
}

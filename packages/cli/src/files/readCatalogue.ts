import {
  BUILT_IN_KINDS,
  CLUSTER,
  CLUSTER_REGISTRATION,
  type Catalogue,
  CatalogueError,
  type CatalogueRules,
  DEFAULT_CATALOGUE,
  type Kinds,
  REGISTRATION_CATALOGUE_RULES,
  type Xrd,
  builtInKindsFor,
  catalogueOfXrd,
  decodeText,
  parseCatalogue,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Option } from 'commander';
import get from 'lodash/get';
import { refusalError, refuseErrors } from '../CliError';
import { parseSource } from './parseSource';
import { readSource } from './readSources';

const XRD_NAMES = [CLUSTER_REGISTRATION, CLUSTER].map(
  ({ plural, group }) => `${plural}.${group}`,
);

/** Reads a catalogue's file, or takes it from an XRD that was built from one, as `kubectl get` prints it. */
export function readCatalogue(path: string, rules?: CatalogueRules): Catalogue {
  const source = readSource(path);
  const { documents, findings } = parseSource(source);
  refuseErrors(findings);
  const xrd = XRD_NAMES.flatMap(name =>
    documents.filter(
      ({ value }) =>
        value.kind === 'CompositeResourceDefinition' &&
        get(value, 'metadata.name') === name &&
        Array.isArray(get(value, 'spec.versions')),
    ),
  ).at(0);
  try {
    return xrd
      ? catalogueOfXrd(xrd.value as unknown as Xrd)
      : parseCatalogue(decodeText(source.bytes) ?? '', rules);
  } catch (error) {
    throw error instanceof CatalogueError
      ? refusalError(
          error.findings.map(each => ({ ...each, file: source.file })),
        )
      : error;
  }
}

export function componentsOption(): Option {
  return new Option(
    '--components <file>',
    'the component catalogue, or an XRD with one, in place of the default',
  );
}

/** Reads `--components`. */
export function chosenCatalogue(path: string | undefined): Catalogue {
  return path === undefined
    ? DEFAULT_CATALOGUE
    : readCatalogue(path, REGISTRATION_CATALOGUE_RULES);
}

/** The built-in kinds, with the catalogue of `--components`. */
export function kindsWith(path: string | undefined): Kinds {
  return path === undefined
    ? BUILT_IN_KINDS
    : builtInKindsFor(chosenCatalogue(path));
}

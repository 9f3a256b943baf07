import type { JsonObject } from '@backstage/types';
import {
  BUILT_IN_KINDS,
  type Finding,
  type Kinds,
  type Profile,
  ProfileError,
  type SchemaSource,
  type SourceDocument,
  buildProfile,
  checkReferences,
  decodeText,
  findDefinition,
  missingCode,
  parseDefinition,
  secretFields,
  withCatalogueFile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { invalidOption, usageError } from '../CliError';
import { parseSource } from './parseSource';
import { readDocuments } from './readDocuments';
import { readSources } from './readSources';

type LocatedProfile = { profile: Profile; locate: SourceDocument['locate'] };

/** `--schema` stands in for the cluster. */
function schemaOf(
  source: SchemaSource,
  profileFile: string,
  schemas: SourceDocument[],
): JsonObject {
  const documents = source.file
    ? readDocuments(resolve(dirname(profileFile), source.file))
    : schemas;
  try {
    return findDefinition(
      documents.map(({ value }) => value),
      source,
    );
  } catch (error) {
    if (source.file || !(error instanceof ProfileError)) {
      throw error;
    }
    const hint = 'The portal reads it from the cluster. Give it with --schema.';
    throw new ProfileError(error.findings.map(each => ({ hint, ...each })));
  }
}

/** A name with a slash is a module's. Any other that is not built in is a mistake. */
function kindsFor({ code }: JsonObject, kinds: Kinds): Kinds {
  return typeof code === 'string' && code.includes('/')
    ? { ...kinds, code: { [code]: missingCode(code) } }
    : kinds;
}

function readProfile(
  { value, locate }: SourceDocument,
  file: string,
  schemas: SourceDocument[],
  builtIn: Kinds,
): LocatedProfile {
  try {
    const kinds = kindsFor(value, builtIn);
    const definition = withCatalogueFile(
      parseDefinition(value, kinds),
      path => decodeText(readFileSync(resolve(dirname(file), path))) ?? '',
    );
    const { schema } = definition;
    const document = schema && schemaOf(schema, file, schemas);
    return { profile: buildProfile(definition, document, kinds), locate };
  } catch (error) {
    throw error instanceof ProfileError
      ? invalidOption(error.findings.map(locate))
      : error;
  }
}

/** A profile's paths belong to one version. In the others, only its secrets are still refused. */
function otherVersions(profile: Profile): Profile[] {
  const { id, noun, entity, status, versions = [] } = profile;
  const finding: Finding = {
    severity: 'warning',
    code: 'not-checked',
    path: 'apiVersion',
    message: `Not checked: the rules of the profile ${id}, which are for the version ${profile.type.version}.`,
  };
  return versions
    .filter(({ type }) => type.version !== profile.type.version)
    .map(version => ({
      ...{ id, noun, entity, status, presets: [], nameScopes: [] },
      ...version,
      fields: secretFields(profile),
      check: () => [finding],
    }));
}

/** Reads `--profile`: the profiles in some files and folders. */
export function readProfiles(
  paths: string[],
  schemas: SourceDocument[],
  kinds: Kinds = BUILT_IN_KINDS,
): Profile[] {
  const read = paths.flatMap(path => {
    const found = readSources(path).flatMap(source => {
      const { documents, findings } = parseSource(source);
      if (findings.length > 0) {
        throw invalidOption(findings);
      }
      return documents.map(each =>
        readProfile(each, source.file, schemas, kinds),
      );
    });
    if (found.length === 0) {
      throw usageError(`--profile ${path} holds no profile.`);
    }
    return found;
  });
  const profiles = read.map(({ profile }) => profile);
  const mistakes = read.flatMap(({ profile, locate }) =>
    checkReferences(profile, profiles).map(locate),
  );
  if (mistakes.length > 0) {
    throw invalidOption(mistakes);
  }
  return [...profiles, ...profiles.flatMap(otherVersions)];
}

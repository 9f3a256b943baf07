import {
  type Profile,
  type ServedKind,
  type SourceDocument,
  errorAt,
  hasErrors,
  isDefinition,
  plainProfile,
  roughText,
  servedKinds,
  warningAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { invalidOption, usageError } from '../CliError';
import { parseSource } from './parseSource';
import { type Source, readSources } from './readSources';

function kindsIn(document: SourceDocument): ServedKind[] {
  try {
    return servedKinds(document.value);
  } catch (error) {
    const finding = errorAt('', 'invalid-schema', (error as Error).message);
    throw invalidOption([document.locate(finding)]);
  }
}

function definitionsIn(source: Source): SourceDocument[] {
  if (
    source.discovered &&
    !roughText(source.bytes).includes('ResourceDefinition')
  ) {
    return [];
  }
  const { documents, findings } = parseSource(source);
  if (hasErrors(findings)) {
    throw invalidOption(findings);
  }
  return documents.filter(({ value }) => isDefinition(value));
}

function asProfile(kind: ServedKind): Profile {
  const { deprecation } = kind;
  return {
    ...plainProfile(kind),
    check: () =>
      deprecation ? [warningAt('apiVersion', 'deprecated', deprecation)] : [],
  };
}

/** Reads `--schema`: the XRDs and CRDs in some files and folders. */
export function readSchemas(paths: string[] = []): SourceDocument[] {
  return paths.flatMap(path => {
    const definitions = readSources(path).flatMap(definitionsIn);
    if (definitions.length === 0) {
      throw usageError(
        `--schema ${path} holds no CompositeResourceDefinition or CustomResourceDefinition.`,
      );
    }
    return definitions;
  });
}

/** Every served kind and version of the XRDs and CRDs that `--schema` names. */
export function profilesOfSchemas(definitions: SourceDocument[]): Profile[] {
  return definitions.flatMap(kindsIn).map(asProfile);
}

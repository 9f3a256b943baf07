import {
  type Finding,
  type ResourceType,
  type SourceDocument,
  decodeText,
  hasErrors,
  isOfKind,
  readYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { CliError, EXIT } from '../CliError';
import { type Source, readSources } from './readSources';

export type Parsed = { documents: SourceDocument[]; findings: Finding[] };

function parseSource({ file, bytes }: Source): Parsed {
  const text = decodeText(bytes);
  if (text === undefined) {
    const finding: Finding = {
      severity: 'error',
      code: 'invalid-encoding',
      path: '',
      message: 'The file is neither UTF-8 nor UTF-16.',
      hint: 'Save it as UTF-8.',
      file,
    };
    return { documents: [], findings: [finding] };
  }
  const { documents, findings } = readYaml(text);
  return {
    documents: documents.map(({ value, locate }) => ({
      value,
      locate: finding => ({ ...locate(finding), file }),
    })),
    findings: findings.map(finding => ({ ...finding, file })),
  };
}

/** The documents of some files, each able to say where in which file a finding is. */
export function parseSources(sources: Source[]): Parsed {
  const parsed = sources.map(parseSource);
  return {
    documents: parsed.flatMap(({ documents }) => documents),
    findings: parsed.flatMap(({ findings }) => findings),
  };
}

/** For a file that the command cannot do without: any fault in it ends the command. */
export function readDocuments(path: string): SourceDocument[] {
  const { documents, findings } = parseSources(readSources(path));
  if (hasErrors(findings)) {
    throw CliError.refusing(findings);
  }
  return documents;
}

/** The documents of one kind in such a file, of which there must be some. */
export function readKind(path: string, type: ResourceType): SourceDocument[] {
  const found = readDocuments(path).filter(({ value }) =>
    isOfKind(value, type),
  );
  if (found.length === 0) {
    throw new CliError(
      EXIT.failed,
      `${path} holds no ${type.kind} of ${type.group}.`,
    );
  }
  return found;
}

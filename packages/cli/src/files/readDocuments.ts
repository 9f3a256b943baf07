import {
  type ResourceType,
  type SourceDocument,
  hasErrors,
  isOfKind,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { CliError, EXIT } from '../CliError';
import { parseSource } from './parseSource';
import { readSource } from './readSources';

/** For a file that the command cannot do without: any fault in it ends the command. */
export function readDocuments(path: string): SourceDocument[] {
  const { documents, findings } = parseSource(readSource(path));
  if (hasErrors(findings)) {
    throw CliError.refusing(findings);
  }
  return documents;
}

export function refuseMisread(documents: SourceDocument[]): void {
  const misreadings = documents.flatMap(document => document.misreadings);
  if (misreadings.length > 0) {
    throw CliError.refusing(misreadings);
  }
}

/** The documents of one kind in such a file, of which there must be some. */
export function readKind(path: string, type: ResourceType): SourceDocument[] {
  const documents = readDocuments(path);
  const found = documents.filter(({ value }) => isOfKind(value, type));
  refuseMisread(found.length > 0 ? found : documents);
  if (found.length === 0) {
    throw new CliError(
      EXIT.failed,
      `${path} holds no ${type.kind} of ${type.group}.`,
    );
  }
  return found;
}

import {
  type ResourceType,
  type SourceDocument,
  isOfKind,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { failure, refusalError, refuseErrors } from '../CliError';
import { parseSource } from './parseSource';
import { type Source, readSource } from './readSources';

/** For a file that the command cannot do without: any fault in it ends the command. */
export function readDocuments(
  path: string,
  source: Source = readSource(path),
): SourceDocument[] {
  const { documents, findings } = parseSource(source);
  refuseErrors(findings);
  return documents;
}

export function refuseMisread(documents: SourceDocument[]): void {
  const misreadings = documents.flatMap(document => document.misreadings);
  if (misreadings.length > 0) {
    throw refusalError(misreadings);
  }
}

/** The documents of one kind in such a file, of which there must be some. */
export function readKind(
  path: string,
  type: ResourceType,
  source?: Source,
): SourceDocument[] {
  const documents = readDocuments(path, source);
  const found = documents.filter(({ value }) => isOfKind(value, type));
  refuseMisread(found.length > 0 ? found : documents);
  if (found.length === 0) {
    throw failure(`${path} holds no ${type.kind} of ${type.group}.`);
  }
  return found;
}

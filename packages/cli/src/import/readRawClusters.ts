import {
  CLUSTERBOOK_CLUSTER,
  type Manifest,
  type SourceDocument,
  suggest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { CliError, EXIT } from '../CliError';
import { readKind } from '../files/readDocuments';

export type RawDocument = SourceDocument & { name: string };

/** The ClusterbookClusters of a file, or only the named ones. */
export function readRawClusters(file: string, only?: string[]): RawDocument[] {
  const all = readKind(file, CLUSTERBOOK_CLUSTER).map(document => ({
    ...document,
    name: String((document.value as Partial<Manifest>).metadata?.name ?? ''),
  }));
  const names = all.map(({ name }) => name);
  const unknown = only?.find(name => !names.includes(name));
  if (unknown !== undefined) {
    throw new CliError(
      EXIT.failed,
      `${file} holds no ClusterbookCluster named ${unknown}. ${suggest(unknown, names)}`,
    );
  }
  const chosen = all.filter(({ name }) => only?.includes(name) ?? true);
  const duplicate = chosen.find(
    (each, index) =>
      each.name && chosen.findIndex(({ name }) => name === each.name) < index,
  );
  if (duplicate) {
    throw CliError.refusing([
      duplicate.locate({
        severity: 'error',
        code: 'duplicate',
        path: 'metadata.name',
        message: `${duplicate.name} is in this file twice.`,
        hint: 'Keep the one that is applied.',
      }),
    ]);
  }
  return chosen;
}

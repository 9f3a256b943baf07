import {
  CLUSTERBOOK_CLUSTER,
  type Manifest,
  type SourceDocument,
  errorAt,
  suggest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { failure, refusalError } from '../CliError';
import { readKind } from '../files/readDocuments';
import type { Source } from '../files/readSources';

export type RawDocument = SourceDocument & { name: string };

/** The ClusterbookClusters of a file, or only the named ones. */
export function readRawClusters(
  file: string,
  only?: string[],
  source?: Source,
): RawDocument[] {
  const all = readKind(file, CLUSTERBOOK_CLUSTER, source).map(document => ({
    ...document,
    name: String((document.value as Partial<Manifest>).metadata?.name ?? ''),
  }));
  const names = all.map(({ name }) => name);
  const unknown = only?.find(name => !names.includes(name));
  if (unknown !== undefined) {
    throw failure(
      `${file} holds no ClusterbookCluster named ${unknown}. ${suggest(unknown, names)}`,
    );
  }
  const chosen = all.filter(({ name }) => only?.includes(name) ?? true);
  const duplicate = chosen.find(
    (each, index) =>
      each.name && chosen.findIndex(({ name }) => name === each.name) < index,
  );
  if (duplicate) {
    const message = `${duplicate.name} is in this file twice.`;
    const hint = 'Keep the one that is applied.';
    throw refusalError([
      duplicate.locate(errorAt('metadata.name', 'duplicate', message, hint)),
    ]);
  }
  return chosen;
}

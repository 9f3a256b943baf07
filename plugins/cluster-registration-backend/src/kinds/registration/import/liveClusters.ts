import { ServiceUnavailableError } from '@backstage/errors';
import type { JsonValue } from '@backstage/types';
import {
  CLUSTERBOOK_CLUSTER,
  type RawCluster,
  collectionPath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Sources } from '../../../kubernetes/Sources';

type Page = { items: RawCluster[]; metadata: { continue?: string } };

const PATH = collectionPath(CLUSTERBOOK_CLUSTER);

async function read(
  sources: Sources,
  path: string,
): Promise<JsonValue | undefined> {
  const answer = await sources.read({ source: 'operatorCluster', path });
  if (answer.outcome !== 'answered') {
    const reason = answer.outcome === 'failed' ? ` (${answer.reason})` : '';
    throw new ServiceUnavailableError(
      `No answer came from the operator’s cluster${reason}. Try again later.`,
    );
  }
  return answer.body;
}

/** Never from a cache: removing a file is safe only by what the cluster says now. */
export async function readLiveCluster(
  sources: Sources,
  name: string,
): Promise<RawCluster | undefined> {
  return (await read(sources, `${PATH}/${encodeURIComponent(name)}`)) as
    RawCluster | undefined;
}

/** In pages, so that the caller need not hold a whole fleet. */
export async function* listLiveClusters(
  sources: Sources,
): AsyncGenerator<RawCluster> {
  let next = '';
  do {
    const query = new URLSearchParams({ limit: '250', continue: next });
    const page = (await read(sources, `${PATH}?${query}`)) as Page | undefined;
    yield* page?.items ?? [];
    next = page?.metadata.continue ?? '';
  } while (next);
}

import type { JsonValue } from '@backstage/types';
import {
  type ChainLink,
  type LiveResource,
  type Unread,
  conditionsOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import pLimit from 'p-limit';
import { type Sources, memoizeReads } from '../../kubernetes/Sources';
import { type Part, belongsTo, partsOf } from './partsOf';
import { toChainEvents } from './toChainEvents';

const MOST_PARTS = 100;
const READS_AT_ONCE = 8;

type ClusterSource = 'cluster' | 'operatorCluster';
type PartRead = { outcome: 'answered'; body?: JsonValue } | Unread;
type Discovery = {
  resources?: { name: string; kind: string; namespaced: boolean }[];
};

/** Reads what was made for one resource, once. Of each part it passes on only conditions and events. */
export class ChainReader {
  private partsLeft = MOST_PARTS;
  private readonly limit = pLimit(READS_AT_ONCE);
  private readonly read = memoizeReads(async (read): Promise<PartRead> => {
    const answer = await this.limit(() => this.sources.read(read));
    if (answer.outcome === 'answered') {
      return answer;
    }
    if (answer.outcome === 'not-configured') {
      return { outcome: 'unreachable', reason: 'it is not configured' };
    }
    return answer.status === 403
      ? { outcome: 'forbidden' }
      : { outcome: 'unreachable', reason: answer.reason };
  });

  constructor(private readonly sources: Sources) {}

  async describe(
    resource: LiveResource,
    source: ClusterSource,
  ): Promise<ChainLink> {
    const { apiVersion, kind, metadata } = resource;
    const { name, namespace, uid } = metadata;
    const query = new URLSearchParams({
      fieldSelector: `involvedObject.uid=${uid}`,
    });
    const [events, ...children] = await Promise.all([
      // Kubernetes files the events of what has no namespace under default.
      this.read({
        source,
        path: `/api/v1/namespaces/${namespace ?? 'default'}/events?${query}`,
      }),
      ...partsOf(resource).map(part => this.follow(resource, part, source)),
    ]);
    return {
      apiVersion,
      kind,
      name,
      namespace,
      outcome: 'found',
      createdAt: metadata.creationTimestamp,
      deletedAt: metadata.deletionTimestamp,
      conditions: conditionsOf(resource),
      events:
        events.outcome === 'answered'
          ? { outcome: 'found', items: toChainEvents(events.body) }
          : events,
      children,
    };
  }

  private async follow(
    parent: LiveResource,
    part: Part,
    parentSource: ClusterSource,
  ): Promise<ChainLink> {
    const { relation, ...id } = part;
    const withheld = (reason: string): ChainLink => ({
      ...id,
      outcome: 'withheld',
      reason,
    });
    if (part.kind === 'Secret') {
      return withheld('The portal never reads Secrets.');
    }
    if (this.partsLeft-- <= 0) {
      return withheld(`Only the first ${MOST_PARTS} parts are read.`);
    }
    const source = relation === 'carried' ? 'operatorCluster' : parentSource;
    const read = await this.get(part, source);
    if (read.outcome !== 'answered') {
      return { ...id, ...read };
    }
    const found = read.body as LiveResource | undefined;
    if (found) {
      return belongsTo(parent, part, found)
        ? this.describe(found, source)
        : withheld(`It does not belong to this ${parent.kind}.`);
    }
    const holds = (type: string): boolean =>
      conditionsOf(parent).some(
        each => each.type === type && each.status === 'True',
      );
    return relation === 'carried' && holds('Synced') && holds('Ready')
      ? withheld(
          'Its Object reports it ready, so it is in a cluster that the portal does not read.',
        )
      : { ...id, outcome: 'absent' };
  }

  private async get(
    { apiVersion, kind, name, namespace = 'default' }: Part,
    source: ClusterSource,
  ): Promise<PartRead> {
    const group = `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`;
    const discovery = await this.read({ source, path: group });
    if (discovery.outcome !== 'answered') {
      return discovery;
    }
    const served = (discovery.body as Discovery | undefined)?.resources?.find(
      each => each.kind === kind && !each.name.includes('/'),
    );
    if (!served) {
      return { outcome: 'answered' };
    }
    const scope = served.namespaced ? `/namespaces/${namespace}` : '';
    const path = `${group}${scope}/${served.name}/${name}`;
    return this.read({ source, path });
  }
}

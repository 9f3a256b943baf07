import type { LoggerService } from '@backstage/backend-plugin-api';
import { claimsOf } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniq, uniqBy } from 'lodash';
import { connect } from '../../kubernetes/connect';
import { ResourceCache } from '../../kubernetes/ResourceCache';
import { startWatches } from '../../kubernetes/startWatches';
import type { Registry } from '../../registry/Registry';
import type { ClaimIndex } from './ClaimIndex';
import { type HeldClaim, clusterOf } from './HeldClaim';

/** Watches the kinds that claim what served resources do. Returns a function that stops it. */
export function followCompetingKinds(
  { profiles, targets }: Registry,
  claims: ClaimIndex,
  logger: LoggerService,
): () => Promise<void> {
  const kinds = uniq(
    profiles.flatMap(({ competingKinds = [] }) => competingKinds),
  );
  const caches = kinds.flatMap(kind =>
    uniqBy(targets, ({ config }) => clusterOf(config, kind.source)).map(
      ({ config: target }) => {
        const { source, type, keep } = kind;
        const words = `the ${type.kind}s of the target ${target.id}`;
        const cache: ResourceCache = new ResourceCache({
          get: connect(
            (source !== 'cluster' && target.operatorCluster) ||
              target.kubernetes,
          ),
          type,
          keep,
          logger,
          onChange(names) {
            const read = (name: string): HeldClaim[] =>
              cache
                .named(name)
                .flatMap(resource => claimsOf(resource, kind, {}))
                .map(claim => ({ claim, name, target, of: type.kind }));
            if (cache.state !== 'unread') {
              claims.unread.delete(words);
            }
            claims.update(
              names.map(name => [`${words}: ${name}`, () => read(name)]),
            );
          },
        });
        claims.unread.add(words);
        return cache;
      },
    ),
  );
  return startWatches(signal => caches.map(cache => cache.follow(signal)));
}

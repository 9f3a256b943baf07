import type { LoggerService } from '@backstage/backend-plugin-api';
import { claimsOf } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniq, uniqBy } from 'lodash';
import { setMaxListeners } from 'node:events';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { connect } from '../../kubernetes/connect';
import { ResourceCache } from '../../kubernetes/ResourceCache';
import { type Holding, clusterOf } from './Holding';

/** Watches the kinds that claim what served resources do. Returns a function that stops it. */
export function followRivals(
  { profiles, targets, claims }: FleetIndex,
  logger: LoggerService,
): () => Promise<void> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const kinds = uniq(profiles.flatMap(({ rivals = [] }) => rivals));
  const following = kinds.flatMap(rival =>
    uniqBy(targets, ({ config }) => clusterOf(config, rival.source)).map(
      ({ config: target }) => {
        const { source, type, keep } = rival;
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
            const read = (name: string): Holding[] =>
              cache
                .named(name)
                .flatMap(resource => claimsOf(resource, rival, {}))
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
        return cache.follow(controller.signal);
      },
    ),
  );
  return async () => {
    controller.abort();
    await Promise.all(following);
  };
}

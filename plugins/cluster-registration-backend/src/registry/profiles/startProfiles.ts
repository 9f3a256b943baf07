import type {
  Kinds,
  ProfileDefinition,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  PROFILES_CHANGED_TOPIC,
  coalesce,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { groupBy } from 'lodash';
import type { TargetConfig } from '../../config/readTargets';
import type { Core } from '../../coreDeps';
import { connect } from '../../kubernetes/connect';
import { startWatches } from '../../kubernetes/startWatches';
import type { Registry } from '../Registry';
import { serves } from '../Target';
import { followDefinition } from './followDefinition';
import { ProfileLoader } from './ProfileLoader';
import { ProfileSlot } from './ProfileSlot';
import { readDefinitions } from './readDefinitions';

function idsOf(items: { id: string }[]): string[] {
  return items.map(({ id }) => id);
}

/** Serves the configured profiles: at once where the schema is at hand, else once a cluster has it. */
export function startProfiles(
  registry: Registry,
  {
    config,
    events,
    lifecycle,
    logger,
  }: Core<'config' | 'events' | 'lifecycle' | 'logger'>,
  kinds: Kinds,
): ProfileLoader {
  const all = registry.targets.map(target => target.config);
  const targetsOf = (definition: ProfileDefinition): TargetConfig[] =>
    all.filter(target => serves(target, definition));
  const registered = readDefinitions(config, idsOf(all), kinds).map(
    ({ id, definition, problem }) => ({
      id,
      problem,
      slot:
        definition &&
        new ProfileSlot(definition, idsOf(targetsOf(definition)), kinds),
    }),
  );
  const announce = coalesce(() =>
    events
      .publish({ topic: PROFILES_CHANGED_TOPIC, eventPayload: {} })
      .catch((error: Error) => logger.warn('Cannot announce a profile', error)),
  );
  const loader = new ProfileLoader(
    registered,
    registry,
    kinds.profiles,
    logger,
    announce,
  );
  loader.reconcile();

  const watch = (signal: AbortSignal): Promise<void>[] =>
    registered.flatMap(({ slot }) => {
      const source = slot?.definition.schema;
      if (!source || source.file) {
        return [];
      }
      const clusters = groupBy(
        targetsOf(slot.definition),
        'kubernetes.cluster',
      );
      return Object.entries(clusters).map(([cluster, targets]) =>
        followDefinition(
          source,
          connect(targets[0].kubernetes),
          read => {
            slot.take(read, cluster, idsOf(targets));
            loader.reconcile();
          },
          signal,
        ),
      );
    });
  lifecycle.addShutdownHook(startWatches(watch));
  return loader;
}

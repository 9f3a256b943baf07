import type {
  LifecycleService,
  LoggerService,
  RootConfigService,
} from '@backstage/backend-plugin-api';
import type { EventsService } from '@backstage/plugin-events-node';
import type {
  Kinds,
  ProfileDefinition,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  PROFILES_CHANGED_TOPIC,
  coalesce,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { groupBy } from 'lodash';
import { setMaxListeners } from 'node:events';
import type { TargetConfig } from '../../config/readTargets';
import { connect } from '../../kubernetes/connect';
import type { Registry } from '../Registry';
import { followDefinition } from './followDefinition';
import { ProfileLoader } from './ProfileLoader';
import { ProfileSlot } from './ProfileSlot';
import { readDefinitions } from './readDefinitions';

type ProfilesOptions = {
  config: RootConfigService;
  events: EventsService;
  lifecycle: LifecycleService;
  logger: LoggerService;
};

function idsOf(items: { id: string }[]): string[] {
  return items.map(({ id }) => id);
}

/** Serves the configured profiles: at once where the schema is at hand, else once a cluster has it. */
export function startProfiles(
  registry: Registry,
  { config, events, lifecycle, logger }: ProfilesOptions,
  kinds: Kinds,
): ProfileLoader {
  const all = registry.targets.map(target => target.config);
  const targetsOf = ({ targets }: ProfileDefinition): TargetConfig[] =>
    all.filter(({ id }) => targets?.includes(id) ?? true);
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

  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const following = registered.flatMap(({ slot }) => {
    const source = slot?.definition.schema;
    if (!source || source.file) {
      return [];
    }
    const clusters = groupBy(targetsOf(slot.definition), 'kubernetes.cluster');
    return Object.entries(clusters).map(([cluster, targets]) =>
      followDefinition(
        source,
        connect(targets[0].kubernetes),
        read => {
          slot.take(read, cluster, idsOf(targets));
          loader.reconcile();
        },
        stop.signal,
      ),
    );
  });
  lifecycle.addShutdownHook(async () => {
    stop.abort();
    await Promise.all(following);
  });
  return loader;
}

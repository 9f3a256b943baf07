import type {
  LifecycleService,
  LoggerService,
  RootConfigService,
} from '@backstage/backend-plugin-api';
import type { EventsService } from '@backstage/plugin-events-node';
import type { ProfileDefinition } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  PROFILES_CHANGED_TOPIC,
  coalesce,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { groupBy } from 'lodash';
import { setMaxListeners } from 'node:events';
import type { TargetConfig } from '../config/readTargets';
import type { FleetIndex } from '../fleet/FleetIndex';
import { connect } from '../kubernetes/connect';
import { followDefinition } from './followDefinition';
import { ProfileRegistry } from './ProfileRegistry';
import { ProfileSlot } from './ProfileSlot';
import { readDefinitions } from './readDefinitions';
import { touchReferrers } from '../status/diagnosis/touchReferrers';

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
  fleet: FleetIndex,
  { config, events, lifecycle, logger }: ProfilesOptions,
): ProfileRegistry {
  const all = fleet.targets.map(target => target.config);
  const targetsOf = ({ targets }: ProfileDefinition): TargetConfig[] =>
    all.filter(({ id }) => targets?.includes(id) ?? true);
  const registered = readDefinitions(
    config,
    idsOf(all),
    idsOf(fleet.profiles),
  ).map(({ id, definition, problem }) => ({
    id,
    problem,
    slot:
      definition && new ProfileSlot(definition, idsOf(targetsOf(definition))),
  }));
  const announce = coalesce(() =>
    events
      .publish({ topic: PROFILES_CHANGED_TOPIC, eventPayload: {} })
      .catch((error: Error) => logger.warn('Cannot announce a profile', error)),
  );
  const registry = new ProfileRegistry(registered, fleet, logger, announce);
  registry.reconcile();
  touchReferrers(fleet);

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
        reading => {
          slot.take(reading, cluster, idsOf(targets));
          registry.reconcile();
        },
        stop.signal,
      ),
    );
  });
  lifecycle.addShutdownHook(async () => {
    stop.abort();
    await Promise.all(following);
  });
  return registry;
}

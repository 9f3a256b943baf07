import { readDurationFromConfig } from '@backstage/config';
import { durationToMilliseconds } from '@backstage/types';
import {
  FLEET_CHANGED_TOPIC,
  type FleetChange,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { clamp, debounce, throttle } from 'lodash';
import type { Core } from '../coreDeps';
import type { Registry } from '../registry/Registry';
import type { RepositoryIndex } from '../indexes/repository/RepositoryIndex';
import { runLocally } from '../runLocally';
import type { FleetIndex } from '../fleet/FleetIndex';
import { WEBHOOK_TOPICS, namesRepository } from './namesRepository';
import { onLikelyMerge } from './onLikelyMerge';

type Options = Core<'config' | 'events' | 'lifecycle' | 'logger' | 'scheduler'>;

const POLL_INTERVAL = 'clusterRegistration.pollInterval';
const DEFAULT_POLL_MS = 30_000;
// Unlike a poll of the repository, this one costs calls for each open pull request.
const MIN_HEALTH_POLL_MS = 10_000;

// However many hints come, and whoever sends them, these bound the calls to the host.
const READ_PAUSE_MS = 1_000;
const HEALTH_PAUSE_MS = 5_000;

/** Polls one repository, and returns what to call on a hint that it changed. */
async function follow(
  repository: RepositoryIndex,
  { config, lifecycle, logger, scheduler }: Options,
): Promise<() => void> {
  const { id } = repository.target;
  const warn = (what: string) => (error: Error) =>
    logger.warn(`Cannot read ${what} '${id}': ${error.message}`);
  const read = (): Promise<void> =>
    repository.refresh().catch(warn('the target'));
  // Credentials that may not read checks fail every time.
  const warnOfHealth = throttle(
    warn('the pull requests of the target'),
    10 * 60_000,
    { trailing: false },
  );
  const readHealth = (): Promise<void> =>
    repository.refreshHealth().catch(warnOfHealth);

  const pollMs = config.has(POLL_INTERVAL)
    ? durationToMilliseconds(
        readDurationFromConfig(config, { key: POLL_INTERVAL }),
      )
    : DEFAULT_POLL_MS;
  await runLocally(scheduler, `read-repository-${id}`, pollMs, () => {
    repository.pullList.expire();
    return read();
  });
  // No webhook tells of a conflict.
  const healthMs = clamp(pollMs, MIN_HEALTH_POLL_MS, DEFAULT_POLL_MS);
  await runLocally(scheduler, `read-health-${id}`, healthMs, readHealth);

  const reactions = [
    throttle(read, READ_PAUSE_MS),
    // A host's API can lag behind its webhook, so it is asked once more.
    debounce(() => read().then(readHealth), HEALTH_PAUSE_MS, {
      maxWait: HEALTH_PAUSE_MS,
    }),
  ];
  lifecycle.addShutdownHook(() =>
    reactions.splice(0).forEach(reaction => reaction.cancel()),
  );
  return () => reactions.forEach(reaction => reaction());
}

/** Keeps the repositories' indexes current. An event only says where to look: nothing in it is believed. */
export async function followRepositories(
  replica: string,
  registry: Registry,
  fleet: FleetIndex,
  services: Options,
): Promise<void> {
  const followed = await Promise.all(
    registry.targets.map(async ({ repository }) => ({
      target: repository.target,
      hint: await follow(repository, services),
    })),
  );
  onLikelyMerge(fleet, id =>
    followed.find(({ target }) => target.id === id)?.hint(),
  );
  await services.events.subscribe({
    // Subscribers of one id share the events out among them, and every replica has to hear.
    id: `repositories-${replica}`,
    topics: [...WEBHOOK_TOPICS, FLEET_CHANGED_TOPIC],
    async onEvent({ topic, eventPayload }) {
      const change =
        topic === FLEET_CHANGED_TOPIC
          ? (eventPayload as FleetChange)
          : undefined;
      followed
        .filter(({ target }) =>
          change
            ? change.replica !== replica && change.targets.includes(target.id)
            : namesRepository(eventPayload, target.repository),
        )
        .forEach(({ hint }) => hint());
    },
  });
}

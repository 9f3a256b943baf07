import type { Outage } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import {
  type Profile,
  isOutage,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniqBy } from 'lodash';
import type { Caller } from '../../auth/Caller';
import type { Registry } from '../../registry/Registry';
import { type Target, serves } from '../../registry/Target';
import { toTimestamp } from '../../toTimestamp';

/** The sources of one profile in one target that cannot be read. */
function outagesIn(
  { config, repository, cluster, argoCd }: Target,
  { id: profile, argoCd: hook, targets, ...rest }: Profile,
): Outage[] {
  const outages: Outage[] = [];
  const state = repository.stateOf(profile);
  if (state !== 'current') {
    outages.push({
      source: 'git',
      name: config.title,
      currentAt:
        state === 'stale' ? toTimestamp(repository.currentAt) : undefined,
    });
  }
  const served = cluster.served(profile);
  if (served.state !== 'current') {
    outages.push({
      source: 'kubernetes',
      name: config.kubernetes.cluster,
      currentAt: toTimestamp(served.currentAt),
    });
  } else if (
    (rest.byTarget?.[config.id] ?? rest).componentsProblem &&
    serves(config, { targets })
  ) {
    outages.push({ source: 'components', name: config.title });
  }
  if (hook && serves(config, { targets }) && isOutage(argoCd.unread)) {
    outages.push({
      source: 'argoCd',
      name: config.title,
      currentAt: toTimestamp(argoCd.currentAt),
    });
  }
  return outages;
}

/** Only those that bear on the caller, and on the targets and profiles asked for. */
export function outagesOf(
  asked: { target?: string[]; profile?: string[] },
  caller: Caller,
  registry: Registry,
): Outage[] {
  const isAsked = (ids: string[] | undefined, id: string): boolean =>
    !ids?.length || ids.includes(id);
  const targets = registry.targets.filter(
    ({ config }) => isAsked(asked.target, config.id) && caller.maySee(config),
  );
  const outages = targets.flatMap(target =>
    registry.profiles
      .filter(({ id }) => isAsked(asked.profile, id))
      .flatMap(profile => outagesIn(target, profile)),
  );
  for (const id of registry.unserved.keys()) {
    if (isAsked(asked.profile, id) && targets.length) {
      outages.push({ source: 'profile', name: id });
    }
  }
  return uniqBy(outages, ({ source, name }) => `${source} ${name}`);
}

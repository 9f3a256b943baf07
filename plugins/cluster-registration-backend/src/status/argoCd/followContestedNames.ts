import {
  type FleetEntry,
  isPartOfAnother,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniq } from 'lodash';
import type { FleetIndex } from '../../fleet/FleetIndex';
import type { Registry } from '../../registry/Registry';

/** A request cannot take another's name, but a commit can. Keeps each Argo CD's `contested` current. */
export function followContestedNames(
  registry: Registry,
  fleet: FleetIndex,
): void {
  const indexes = uniq(registry.targets.map(({ argoCd }) => argoCd));

  function secretNamespaceOf(entry: FleetEntry): string[] {
    const { target, profile } = registry.resolve(entry.ref);
    const cluster =
      entry.live &&
      profile.argoCd?.cluster(entry.live, {
        related: target.cluster.related(profile.id),
      });
    return cluster?.identified && !cluster.enriches ? [cluster.namespace] : [];
  }

  function update(name: string): void {
    const named = registry.profiles
      .flatMap(({ id, argoCd }) => (argoCd ? fleet.named(id, name) : []))
      .filter(entry => !isPartOfAnother(entry));
    for (const index of indexes) {
      const own = named.filter(
        ({ ref }) => registry.target(ref.target).argoCd === index,
      );
      const registered = (
        own.length > 1 ? own.flatMap(secretNamespaceOf) : []
      ).filter(each => index.namespaces.includes(each));
      const contested = registered.length > 1;
      if (contested !== index.contested.has(name)) {
        index.contested[contested ? 'add' : 'delete'](name);
        fleet.touch(own.map(({ ref }) => ref));
      }
    }
  }

  fleet.subscribe(refs =>
    new Set(refs.map(({ name }) => name)).forEach(update),
  );
}

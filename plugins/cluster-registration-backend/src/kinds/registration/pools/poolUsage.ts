import type { PoolUsage } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy, sumBy, uniq } from 'lodash';
import type { Registry } from '../../../registry/Registry';
import { compareText } from '../../../status/rows/compareText';
import type { Row } from '../../../status/rows/toRow';
import type { PoolSizes } from './PoolSizes';

/** The pools that these rows use. */
export async function poolUsage(
  rows: Row[],
  sizes: PoolSizes,
  registry: Registry,
): Promise<PoolUsage[]> {
  const uses = rows.flatMap(({ pool, entry: { ref } }) =>
    pool ? [{ ...pool, ref }] : [],
  );
  const inTargets = await Promise.all(
    Object.values(
      groupBy(uses, ({ ref, source, name }) =>
        [ref.target, source, name].join(' '),
      ),
    ).map(async group => {
      const [{ ref, source, name }] = group;
      const { target, profile } = registry.resolve(ref);
      return {
        name,
        title: target.config.title,
        resources: group.length,
        addresses: sumBy(group, 'addresses'),
        size: await sizes.of(name, target, profile.pools?.(source)),
      };
    }),
  );
  // Targets that get the same answer for a pool are taken to share it.
  return Object.values(
    groupBy(inTargets, ({ name, size }) => JSON.stringify([name, size])),
  )
    .map(group => ({
      name: group[0].name,
      targets: uniq(group.map(({ title }) => title)).sort(),
      resources: sumBy(group, 'resources'),
      addresses: sumBy(group, 'addresses'),
      size: group[0].size,
    }))
    .sort((a, b) => compareText(a.name, b.name));
}

import compact from 'lodash/compact';
import { warningAt } from '../../engine/findings/findings';
import type { Consequence } from '../../engine/profile/hooks/Consequence';
import type { RancherClusterSpec } from './generated/types';

type MachinePool = NonNullable<RancherClusterSpec['machinePools']>[number];

const MACHINE = ['role', 'cpus', 'memoryGiB', 'diskGiB'] as const;

function describeEffect(
  pool: MachinePool,
  next: MachinePool | undefined,
): string | undefined {
  const lost = (pool.quantity ?? 0) - (next?.quantity ?? 0);
  if (!next) {
    return `The machines of the pool ${pool.name} are destroyed`;
  }
  if (MACHINE.some(field => pool[field] !== next[field])) {
    return `The machines of the pool ${pool.name} are replaced`;
  }
  return lost > 0
    ? `The pool ${pool.name} loses ${lost} of its machines`
    : undefined;
}

/** @param at - where these fields are in the manifest */
export function provisioningConsequences(
  before: RancherClusterSpec | undefined,
  after: RancherClusterSpec | undefined,
  at: string,
): Consequence[] {
  if (!before || !after) {
    return [];
  }
  const lostMachines = (before.machinePools ?? []).flatMap(pool => {
    const next = after.machinePools?.find(({ name }) => name === pool.name);
    return describeEffect(pool, next) ?? [];
  });
  return compact([
    ...lostMachines.map((effect): Consequence => ({
      severity: 'destructive',
      code: 'machines-destroyed',
      path: `${at}.machinePools`,
      message: `${effect}, with the data on their disks.`,
    })),
    before.kubernetesVersion !== after.kubernetesVersion &&
      warningAt(
        `${at}.kubernetesVersion`,
        'upgrade',
        `Rancher upgrades every node to ${after.kubernetesVersion}. The version cannot go down again.`,
      ),
    after.destroyOnDelete &&
      !before.destroyOnDelete &&
      warningAt(
        `${at}.destroyOnDelete`,
        'removal-destroys',
        `From now on, removing the file destroys the cluster${after.machinePools ? ', with its machines and their data' : ' in Rancher'}.`,
      ),
  ]);
}

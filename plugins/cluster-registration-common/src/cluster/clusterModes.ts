import type { DecommissionMode } from '../decommission/types';
import { machines } from '../rancher/machineModes';
import type { ClusterSpec } from './generated/types';

function withMachines(
  mode: DecommissionMode,
  destroy: boolean,
): DecommissionMode {
  const { effect, preparation } = machines(destroy, rancher => ({
    spec: { rancher },
  }));
  return {
    ...mode,
    effects: [...mode.effects, effect],
    preparations: [...mode.preparations, preparation],
  };
}

/** Adds the fate of Rancher's machines to the registration's modes. */
export function clusterModes(
  [keep, deregister]: DecommissionMode[],
  { source, rancher }: ClusterSpec,
): DecommissionMode[] {
  // Once the resource is gone its source is not known, and someone may still be waiting in that mode.
  if (source && source !== 'Rancher') {
    return [keep, deregister];
  }
  const destroys = rancher?.destroyOnDelete ?? false;
  // Nothing is registered while the machines are being built, and that says nothing about them.
  const deletes =
    Boolean(deregister.presumed) &&
    (deregister.preparations.length > 0 || !source);
  return [
    withMachines(keep, false),
    { ...withMachines(deregister, false), presumed: deletes && !destroys },
    {
      ...withMachines(deregister, true),
      id: 'destroy',
      title: 'Deregister, release and destroy',
      presumed: deletes && destroys,
    },
  ];
}

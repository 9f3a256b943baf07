import type {
  FileFault,
  UnreadableFile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { sortBy } from 'lodash';
import { isGranted } from '../../auth/access';
import type { Caller } from '../../auth/Caller';
import type { FleetIndex } from '../../fleet/FleetIndex';
import type { FaultyFile } from '../../indexes/repository/BaseBranch';
import { namespaceAtPath } from '../../indexes/repository/files/refsAtPath';
import type { Target } from '../../registry/Target';
import type { Services } from '../Services';

/**
 * What the caller may know of a file's fault. A team sees the files of the resources
 * that it may read, and those in its folder that name none there. A privileged one also sees nobody's.
 */
export function faultFor(
  { path, fault, manifests }: FaultyFile,
  { config }: Target,
  caller: Caller,
  fleet: FleetIndex,
): FileFault | undefined {
  if (caller.maySee(config, { unowned: true })) {
    return fault;
  }
  const held = manifests.flatMap(found => {
    const entry = fleet.get(found.ref);
    return entry &&
      found.fault &&
      (!found.inferredFrom || entry.merged?.path === path)
      ? [{ entry, fault: found.fault }]
      : [];
  });
  const own = held.find(({ entry }) => caller.maySee(config, entry));
  const namespace = namespaceAtPath(path, config.pathTemplate);
  const inOwnFolder =
    namespace &&
    !held.some(({ entry }) => entry.ref.namespace === namespace) &&
    caller.maySee(config, { namespace, unowned: true });
  const isNobodys = held.length === 0 && !isGranted(config, namespace);
  const visible =
    inOwnFolder || (isNobodys && caller.maySee(config, 'unmanaged'));
  return own?.fault ?? (visible ? fault : undefined);
}

export function unreadableFilesOf(
  asked: { target?: string[] },
  caller: Caller,
  { registry, fleet }: Services<'registry' | 'fleet'>,
): UnreadableFile[] {
  return registry.targets
    .filter(
      ({ config }) => !asked.target?.length || asked.target.includes(config.id),
    )
    .flatMap(target => {
      const { config, repository } = target;
      return sortBy([...repository.base.unreadable.values()], 'path').flatMap(
        file => {
          const { path } = file;
          const fault = faultFor(file, target, caller, fleet);
          const url = repository.host.repository.pageUrl(
            'view',
            config.branch,
            path,
          );
          return fault ? [{ target: config.id, path, url, ...fault }] : [];
        },
      );
    });
}

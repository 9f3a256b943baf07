import { cloneDeepWith, merge } from 'lodash';
import type { Resource } from '../kubernetes/types';
import { readBridgeExample } from '../seed/bridgeExample';

const FLEET = 'https://git.example.org/platform/fleet.git';
const VERSION = '{{values.version}}';

/** The example's sync and ApplicationSets. These select as they are shipped, and install stand-ins. */
export function bridgePlatform(
  fleetUrl: string,
  standInsUrl: string,
): Resource[] {
  const sync = cloneDeepWith(readBridgeExample('sync.yaml'), value =>
    value === FLEET ? fleetUrl : undefined,
  );
  const sets = readBridgeExample('addons').map(set => {
    const tlas = [
      { name: 'name', value: set.metadata.name },
      { name: 'version', value: VERSION },
    ];
    const spec = {
      source: {
        repoURL: standInsUrl,
        path: 'component',
        directory: { jsonnet: { tlas } },
      },
      // All clusters lead to one API server, where each has a namespace.
      destination: { namespace: '{{name}}' },
    };
    return merge(set, { spec: { template: { spec } } });
  });
  return [...sync, ...sets];
}

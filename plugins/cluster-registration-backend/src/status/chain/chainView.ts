import {
  type ChainResponse,
  type LiveResource,
  apiVersionOf,
  withoutSecrets,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { omit } from 'lodash';
import type { ResourceScope } from '../resource/resourceScope';
import { ChainReader } from './ChainReader';
import { isProviderObject } from './partsOf';

function yamlOf(live: LiveResource): string | undefined {
  const { apiVersion, kind, metadata, ...rest } = live;
  // A profile could serve these kinds themselves.
  return isProviderObject(live) || kind === 'Secret'
    ? undefined
    : writeYaml({
        apiVersion,
        kind,
        metadata: omit(metadata, 'resourceVersion', 'uid'),
        ...rest,
      });
}

export async function chainView({
  ref: { namespace, name },
  entry,
  target: { cluster, sources },
  profile,
}: ResourceScope): Promise<ChainResponse> {
  const { type } = profile;
  const live = entry?.live;
  const served = cluster.served(profile.id);
  const id = {
    apiVersion: apiVersionOf(type),
    kind: type.kind,
    name,
    namespace,
  };
  if (!live && served.answering) {
    return { root: { ...id, outcome: 'absent' } };
  }
  if (!live || served.state !== 'current') {
    const reason = `its ${type.plural} cannot be listed`;
    return { root: { ...id, outcome: 'unreachable', reason } };
  }
  const resource = { ...live, apiVersion: id.apiVersion, kind: id.kind };
  return {
    root: await new ChainReader(sources).describe(resource, 'cluster'),
    yaml: yamlOf(withoutSecrets(resource, profile)),
  };
}

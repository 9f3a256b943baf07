import { parse } from 'yaml';
import type { Allocation, ClusterbookSpec } from './ClusterbookCluster';

type Named<Key extends string, Value> = ({ name: string } & Record<
  Key,
  Value
>)[];

type Kubeconfig = {
  'current-context'?: string;
  contexts?: Named<'context', { cluster: string; user: string }>;
  clusters?: Named<'cluster', Record<string, string | undefined>>;
  users?: Named<'user', Record<string, string | undefined>>;
};

/** The data of an Argo CD cluster Secret. Only tokens and embedded certificates carry over. */
export function argoConnection(
  kubeconfig: string,
  spec: ClusterbookSpec,
  allocation: Allocation,
): { name: string; server: string; config: string } {
  const config = (parse(kubeconfig) ?? {}) as Kubeconfig;
  const context = named(config.contexts, config['current-context'])?.context;
  const cluster = named(config.clusters, context?.cluster)?.cluster;
  const user = named(config.users, context?.user)?.user;
  if (!cluster || !user) {
    throw new Error(
      'The kubeconfig has no current context with a cluster and a user.',
    );
  }
  return {
    name: spec.clusterName,
    server:
      (spec.preserveKubeconfigServer && cluster.server) ||
      allocatedServer(spec, allocation),
    config: JSON.stringify({
      bearerToken: user.token,
      tlsClientConfig: {
        insecure: Boolean(cluster['insecure-skip-tls-verify']),
        caData: cluster['certificate-authority-data'],
        certData: user['client-certificate-data'],
        keyData: user['client-key-data'],
      },
    }),
  };
}

function named<T extends { name: string }>(list?: T[], name?: string) {
  return list?.find(each => each.name === name);
}

function allocatedServer(spec: ClusterbookSpec, { ip, fqdn }: Allocation) {
  const host =
    spec.useFQDNAsServer && fqdn
      ? fqdn.replace('*', spec.serverSubdomain || 'api')
      : (ip ?? '');
  return `https://${host}:${spec.serverPort || 6443}`;
}

import { readFileSync, writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import type { Connection } from './types';

/** A kubeconfig with one context, in which everything is called `name`. */
export function kubeconfigText(
  name: string,
  cluster: { server: string; 'certificate-authority-data'?: string },
  token: string,
  namespace?: string,
): string {
  return stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    clusters: [{ name, cluster }],
    users: [{ name, user: { token } }],
  });
}

export function writeKubeconfig(
  path: string,
  connection: Connection,
  namespace?: string,
): string {
  const cluster = {
    server: connection.url,
    'certificate-authority-data': readFileSync(connection.caFile, 'base64'),
  };
  writeFileSync(
    path,
    kubeconfigText('sandbox', cluster, connection.token, namespace),
    {
      mode: 0o600,
    },
  );
  return path;
}

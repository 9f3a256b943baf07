import { mapValues } from 'lodash';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { KINDS, refTo } from '../kubernetes/kinds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { valueIn } from '../kubernetes/secrets';
import type { Resource } from '../kubernetes/types';
import { LOOPBACK } from '../process/ports';
import type { Teardown } from '../process/Teardown';
import { waitFor } from '../process/waitFor';
import { argoCdRef, SECRET_TYPE } from './argoCdRef';
import type { WorkloadRoutes } from './WorkloadRoutes';

type Review = { request: { uid: string; object: Resource } };

const ONLY_GITEA = 'The sandbox lets Argo CD read only its own Gitea';
const CALLS_OUT = ['plugin', 'pullRequest', 'scmProvider'];

/**
 * Argo CD dials what it is given. This admission webhook points every cluster
 * Secret at the workload cluster, whoever writes it, and refuses any other
 * repository than Gitea's. Resolves once it holds, for what is stored too.
 */
export async function keepOnLoopback(
  client: KubernetesClient,
  routes: WorkloadRoutes,
  giteaUrl: string,
  teardown: Teardown,
): Promise<void> {
  // The API server's own certificate is good for any port on loopback.
  const { caFile } = client.connection;
  const cert = readFileSync(caFile);
  const key = readFileSync(caFile.replace(/crt$/, 'key'));
  const server = createServer({ cert, key }, (request, response) => {
    json(request)
      .then(review => answer(review as Review, routes, giteaUrl))
      .then(
        body => response.end(JSON.stringify(body)),
        () => response.destroy(),
      );
  }).listen(0, LOOPBACK);
  await once(server, 'listening');
  teardown.add(() => server.close().closeAllConnections());

  const { port } = server.address() as AddressInfo;
  await client.apply(
    webhooks({
      url: `https://${LOOPBACK}:${port}/`,
      caBundle: cert.toString('base64'),
    }),
  );
  const probe = argoCdRef(KINDS.secret, 'probe');
  const metadata = { ...probe.metadata, labels: { [SECRET_TYPE]: 'probe' } };
  await waitFor('the admission webhook to be in force', () =>
    client.apply({ ...probe, metadata } as Resource, { dryRun: true }).then(
      () => false,
      error => error.message.includes(ONLY_GITEA),
    ),
  );
  for (const secret of await client.list(KINDS.secret)) {
    if (secret.metadata.labels?.[SECRET_TYPE]) {
      await client.patch(secret, {});
    }
  }
}

function webhooks(clientConfig: object): Resource {
  const webhook = (name: string, apiGroup: string, resources: string[]) => ({
    name: `${name}.sandbox.example.org`,
    clientConfig,
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    failurePolicy: 'Fail',
    timeoutSeconds: 30,
    rules: [
      {
        apiGroups: [apiGroup],
        apiVersions: ['*'],
        operations: ['CREATE', 'UPDATE'],
        resources,
      },
    ],
  });
  const kind = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'MutatingWebhookConfiguration',
  };
  const configuration = {
    ...refTo(kind, 'keep-on-loopback'),
    webhooks: [
      {
        ...webhook('clusters', '', ['secrets']),
        objectSelector: {
          matchExpressions: [{ key: SECRET_TYPE, operator: 'Exists' }],
        },
      },
      {
        ...webhook('sources', 'argoproj.io', [
          'applications',
          'applicationsets',
        ]),
        matchConditions: [
          {
            name: 'more-than-the-status',
            expression:
              'oldObject == null || object.?spec != oldObject.?spec || object.?operation != oldObject.?operation',
          },
        ],
      },
    ],
  };
  return configuration;
}

async function answer(
  { request: { uid, object } }: Review,
  routes: WorkloadRoutes,
  giteaUrl: string,
): Promise<object> {
  const response = await patchFor(object, routes, giteaUrl).then(
    patch => ({
      allowed: true,
      patchType: 'JSONPatch',
      patch: base64(JSON.stringify(patch)),
    }),
    ({ message }: Error) => ({ allowed: false, status: { message } }),
  );
  return {
    apiVersion: 'admission.k8s.io/v1',
    kind: 'AdmissionReview',
    response: { uid, ...response },
  };
}

/** Throws to refuse. */
async function patchFor(
  object: Resource & { operation?: object },
  routes: WorkloadRoutes,
  giteaUrl: string,
): Promise<object[]> {
  if (object.kind !== KINDS.secret.kind) {
    checkSources([object.spec, object.operation], giteaUrl);
    return [];
  }
  const type = object.metadata.labels?.[SECRET_TYPE];
  if (type === undefined) {
    return [];
  }
  if (type !== 'cluster') {
    throw new Error(`${ONLY_GITEA}, which needs no ${type} Secret.`);
  }
  // All of `config` goes, as it can name a proxy or a program to run.
  const connection = await routes.connectionTo(
    valueIn(object, 'name') ?? object.metadata.name,
  );
  const value = { ...object.data, ...mapValues(connection, base64) };
  return [{ op: 'add', path: '/data', value }];
}

function checkSources(value: unknown, giteaUrl: string): void {
  if (typeof value !== 'object' || value === null) {
    return;
  }
  for (const [key, inner] of Object.entries(value)) {
    if (key === 'repoURL' && !String(inner).startsWith(`${giteaUrl}/`)) {
      throw new Error(`${ONLY_GITEA}, at ${giteaUrl}, and not ${inner}.`);
    }
    if (CALLS_OUT.includes(key)) {
      throw new Error(`${ONLY_GITEA}, so ${key} cannot be used.`);
    }
    checkSources(inner, giteaUrl);
  }
}

function base64(text: string): string {
  return Buffer.from(text).toString('base64');
}

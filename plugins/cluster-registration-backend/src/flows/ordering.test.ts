import {
  KINDS,
  argoCdCrds,
  borrowSandbox,
  installCrds,
  refTo,
  waitFor,
  writtenApplications,
  writtenSet,
} from '@cluster-registration/sandbox';
import { stringify } from 'yaml';
import { as, startBackend } from '../__testUtils__/startBackend';

jest.setTimeout(120_000);

const KYVERNO = 'security.kyverno';

let sandbox;
let client;
let backend;
beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false, kubeconfigDelayMs: 0 });
  ({ client } = sandbox.kubernetes);
  await installCrds(client, argoCdCrds());
  await client.apply(writtenSet(KYVERNO, 'parent'));
  await client.apply(writtenSet('security.externalSecrets'));
  backend = await (await startBackend(sandbox)).ready();
});
afterAll(async () => {
  await backend?.stop();
  await sandbox?.stop();
});

async function until(read, holds) {
  let last;
  await waitFor('the answer', async () => holds((last = await read())), {
    timeoutMs: 30_000,
    intervalMs: 300,
  }).catch(() => {
    throw new Error(JSON.stringify(last));
  });
  return last;
}

describe('an ephemeral cluster whose component is already switched off', () => {
  const resource = 'fleet/cluster-registration/team-payments/edge';
  const [child, parent] = writtenApplications('edge', KYVERNO, 'healthy', {
    shape: 'parent',
  });
  const commit = annotations =>
    sandbox.gitea.client.commitFiles(sandbox.state.gitea.repo, {
      files: {
        'clusters/team-payments/edge.yaml': stringify({
          apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
          kind: 'ClusterRegistration',
          metadata: {
            name: 'edge',
            namespace: 'team-payments',
            annotations: { 'backstage.io/owner': 'payments', ...annotations },
          },
          spec: {
            network: { releaseOnDelete: true },
            managementPolicies: ['Observe', 'Create', 'Update', 'Delete'],
          },
        }),
      },
    });
  const step = more =>
    backend.post(
      '/decommissions',
      { resource, confirm: 'edge', ...more },
      as.ci,
    );
  const saying = text =>
    until(
      () => step({ dryRun: true, mode: 'deregister' }),
      ({ next }) => next?.includes(text),
    );

  it('is held until the parent and the child are gone', async () => {
    const finalizers = ['resources-finalizer.argocd.argoproj.io'];
    await client.apply({
      ...child,
      metadata: { ...child.metadata, finalizers },
    });
    await client.apply(parent);
    await commit();
    await saying(
      'security-kyverno-edge of Kyverno (its ApplicationSet has not deleted it yet)',
    );
    expect(await step()).toMatchObject({
      result: 'unchanged',
      pullRequests: [],
    });

    await client.delete(child);
    await client.delete(parent);
    await saying(
      'Application edge.security-kyverno (it waits for its resources',
    );
  });

  it('names a sync that keeps Argo CD from deleting', async () => {
    await client.patch(child, { operation: { sync: {} } });
    expect((await saying('A sync has to end first')).result).toBe('unchanged');
    await client.patch(child, { operation: null });
  });

  it('says so in its status, once it has begun', async () => {
    await commit({ 'cluster-registration/decommission': 'deregister' });
    await step({ dryRun: true });
    const { summary } = await until(
      () => backend.get(`/resources/${resource}`),
      view => view.summary.phase === 'Decommissioning',
    );
    expect(summary.explanation).toContain('Application edge.security-kyverno');
  });

  it('can be abandoned once Argo CD fails to reach it', async () => {
    expect(await step({ mode: 'abandon' })).toMatchObject({
      result: 'unchanged',
    });
    const message = 'dial tcp 127.0.0.1:1: connect: connection refused';
    await client.patch(child, {
      status: { conditions: [{ type: 'DeletionError', message }] },
    });
    expect((await saying('mode abandon')).next).toContain(message);
    expect(await step({ mode: 'abandon', dryRun: true })).toMatchObject({
      result: 'created',
    });
  });

  it('goes on once the Application is gone', async () => {
    await client.patch(child, { metadata: { finalizers: null } });
    await saying('Remove its manifest');
    expect(await step()).toMatchObject({ result: 'created' });
  });
});

it('imports what runs, and takes an Application that is being deleted for gone', async () => {
  await client.apply({
    ...refTo(KINDS.clusterbookCluster, 'old'),
    spec: {
      clusterName: 'old',
      networkKey: '10.31.104',
      providerConfigRef: { name: 'default' },
      kubeconfigSecretRef: { name: 'old', namespace: 'argocd' },
      labels: { env: 'prod', 'security-platform': 'true' },
    },
  });
  const [running] = writtenApplications('old', 'security.externalSecrets');
  const [, leaving] = writtenApplications('old', KYVERNO, 'healthy', {
    shape: 'parent',
  });
  await client.apply(running);
  await client.apply({
    ...leaving,
    metadata: { ...leaving.metadata, finalizers: ['example.org/hold'] },
  });
  const post = path =>
    backend.post(
      path,
      { names: ['old'], owner: 'payments', namespace: 'team-payments' },
      as.service('platform-ci'),
    );
  const planWhere = holds =>
    until(
      async () => (await post('/imports/plans')).items?.[0],
      item => item && holds(item.findings.map(({ code }) => code)),
    );
  const agreeing = await planWhere(
    codes => codes.includes('applications-kept') && !codes.includes('not-kept'),
  );
  expect(agreeing.file.content).toContain('kyverno: true');

  await client.delete(leaving);
  const { file } = await planWhere(codes => codes.includes('not-kept'));
  expect(file.content).toContain('externalSecrets: true');
  expect(file.content).not.toContain('kyverno');
  expect(await post('/imports')).toMatchObject({
    code: 400,
    message: expect.stringContaining('Argo CD has no Application for it'),
  });
  await client.patch(leaving, { metadata: { finalizers: null } });
});

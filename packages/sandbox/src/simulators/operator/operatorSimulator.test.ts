import { dirname } from 'node:path';
import { eventually } from '../../__testUtils__/eventually';
import { useKubernetes } from '../../contract/__testUtils__/useKubernetes';
import { KINDS, refTo } from '../../kubernetes/kinds';
import { Clusterbook } from './Clusterbook';
import { operatorSimulator } from './operatorSimulator';

const kubernetes = useKubernetes();

jest.setTimeout(60_000);

it('rewrites the spec as it adds its finalizer, and only then', async () => {
  const { client, kubeconfig } = kubernetes;
  const operator = operatorSimulator({
    kubernetes: client,
    clusterbook: new Clusterbook('example.org'),
    logDirectory: dirname(kubeconfig),
  });
  const kept = {
    clusterName: 'edge',
    clusterType: 'kind',
    preserveKubeconfigServer: true,
    existingSecretRef: { name: 'first', namespace: 'default' },
  };
  const cluster = {
    ...refTo(KINDS.clusterbookCluster, 'edge'),
    spec: { ...kept, skipReservation: false, createDNS: false },
  };
  async function specOnceReconciled(secretName) {
    await eventually(async () =>
      expect((await client.get(cluster)).status).toMatchObject({ secretName }),
    );
    return (await client.get(cluster)).spec;
  }

  await operator.start();
  try {
    await client.apply(cluster);
    expect(await specOnceReconciled('first')).toEqual({
      ...kept,
      providerConfigRef: { name: '' },
    });

    await client.patch(cluster, {
      spec: { createDNS: false, existingSecretRef: { name: 'second' } },
    });
    expect((await specOnceReconciled('second')).createDNS).toBe(false);
  } finally {
    await operator.stop();
  }
});

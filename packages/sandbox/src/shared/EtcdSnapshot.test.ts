import { eventually } from '../__testUtils__/eventually';
import { startKubernetes } from '../kubernetes/startKubernetes';
import { EtcdSnapshot } from './EtcdSnapshot';

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' };
const configMap = (name, value, finalizers = []) => ({
  ...CONFIG_MAP,
  metadata: { name, namespace: 'default', finalizers },
  data: { value },
});

let kubernetes;
let snapshot;
beforeAll(async () => {
  kubernetes = await startKubernetes();
  await kubernetes.client.apply(configMap('changed', 'before'));
  await kubernetes.client.apply(configMap('deleted', 'before'));
  snapshot = await EtcdSnapshot.take(kubernetes.etcdUrl);
});
afterAll(() => kubernetes?.stop());

it.each(['once', 'again'])(
  'undoes what was added, changed and deleted, %s',
  async () => {
    const { client } = kubernetes;
    await client.apply(configMap('added', 'after', ['example.org/keep']));
    await client.apply(configMap('changed', 'after'));
    await client.delete(configMap('deleted', 'before'));

    expect(await snapshot.restore()).toBe(true);
    await eventually(async () =>
      expect(await client.list(CONFIG_MAP, 'default')).toMatchObject([
        { metadata: { name: 'changed' }, data: { value: 'before' } },
        { metadata: { name: 'deleted' }, data: { value: 'before' } },
      ]),
    );
  },
);

it('gives up on a cluster whose admission policies changed', async () => {
  await kubernetes.client.apply({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingAdmissionPolicyBinding',
    metadata: { name: 'added' },
    spec: { policyName: 'any', validationActions: ['Deny'] },
  });
  expect(await snapshot.restore()).toBe(false);
});

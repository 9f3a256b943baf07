import { applyDefaults } from '../../../engine/schema/applyDefaults';
import { ENVIRONMENT_LABEL } from '../constants';
import { registrationSchema } from '../generated/schema';
import { resolveSettings } from './resolveSettings';
import { selectEnvironment } from './selectEnvironment';

const ENVIRONMENT = { argocdNamespace: 'gitops', network: { key: '10.0.1' } };
const manifest = (spec, status = undefined) => ({
  metadata: { name: 'edge' },
  spec,
  status,
});

it('prefers the manifest, then the pin, then the environment', () => {
  const status = { pinned: { networkKey: '10.0.2' } };
  const pool = (...args) =>
    resolveSettings(manifest(...args), ENVIRONMENT).pool;
  expect(pool({ network: { key: '10.0.3' } }, status)).toEqual({
    value: '10.0.3',
    source: 'manifest',
  });
  expect(pool({}, status)).toEqual({ value: '10.0.2', source: 'pinned' });
  expect(pool({})).toEqual({ value: '10.0.1', source: 'environment' });
});

it.each([[{ clusterType: 'kind' }], [{ network: { skipReservation: true } }]])(
  'gives %j no pool and no DNS',
  spec => {
    expect(resolveSettings(manifest(spec), ENVIRONMENT)).toMatchObject({
      pool: undefined,
      reservesAddress: { value: false },
      createDNS: { value: false, source: 'default' },
    });
  },
);

it("looks for the kubeconfig in Argo CD's namespace, unless it enriches", () => {
  expect(resolveSettings(manifest({}), ENVIRONMENT).kubeconfigSecret).toEqual({
    value: { name: 'edge', namespace: 'gitops', key: 'kubeconfig' },
    source: 'default',
  });
  expect(
    resolveSettings(
      manifest({ existingSecretRef: { name: 'known' } }),
      ENVIRONMENT,
    ),
  ).toMatchObject({
    kubeconfigSecret: undefined,
    existingSecret: { value: { name: 'known', namespace: 'gitops' } },
  });
});

it('answers the same with and without schema defaults', () => {
  const bare = { metadata: { name: 'edge' }, spec: {} };
  expect(
    resolveSettings(applyDefaults(bare, registrationSchema), ENVIRONMENT),
  ).toEqual(resolveSettings(bare, ENVIRONMENT));
});

it('selects environments by label, and merges them by name without changing them', () => {
  const config = (name, label, data) => ({
    metadata: { name, labels: { [ENVIRONMENT_LABEL]: label } },
    data,
  });
  const configs = [
    config('b', 'default', { labels: { env: 'b' } }),
    config('a', 'default', { labels: { env: 'a', tier: 'a' } }),
    config('default', 'lab', { labels: { env: 'lab' } }),
  ];
  expect(selectEnvironment({}, configs)).toEqual({
    labels: { env: 'b', tier: 'a' },
  });
  expect(selectEnvironment({ environmentConfig: 'lab' }, configs)).toEqual({
    labels: { env: 'lab' },
  });
  expect(configs[1].data.labels.env).toBe('a');
});

import { profile } from '../../../__testUtils__/requests';
import { rancherClusterProfile } from '../../../kinds/rancher/rancherClusterProfile';
import { lockedFields } from './lockedFields';

function locksOf(kind, spec, status?) {
  const manifest = { metadata: { name: 'edge-1' }, spec };
  return lockedFields({ manifest, live: { ...manifest, status } }, kind);
}

it('locks what is fixed at registration, from then on', () => {
  const status = { registered: true, pinned: { networkKey: '10.31.103' } };
  const { value } = locksOf(profile, {}, status);
  expect(Object.keys(value).sort()).toEqual([
    'argocdNamespace',
    'clusterType',
    'existingSecretRef',
    'network.key',
    'network.providerConfig',
    'network.skipReservation',
    'providerConfigRef',
  ]);
  expect(value['network.key']).toBe(
    'The address pool cannot change once the cluster is registered.',
  );
  expect(locksOf(profile, {})).toEqual({ value: {}, presence: {} });
});

it('leaves open what can change within limits', () => {
  const { value, presence } = locksOf(rancherClusterProfile, {
    kubernetesVersion: 'v1.33.5+rke2r1',
    machinePools: [{ name: 'main' }],
  });
  expect([Object.keys(value), Object.keys(presence)]).toEqual([
    ['cni'],
    ['machinePools'],
  ]);
});

it('reads any schema’s rules, and a profile’s own locks', () => {
  const field = (type, rule) => ({
    type,
    'x-kubernetes-validations': [{ rule }],
  });
  const properties = {
    region: field('string', 'self == oldSelf'),
    disk: field('integer', 'self >= oldSelf'),
    zone: { type: 'string' },
    plan: { type: 'string' },
  };
  const kind = {
    schema: {
      type: 'object',
      properties: { spec: { type: 'object', properties } },
    },
    fields: {
      'spec.zone': { immutable: 'Disks stay where they are.' },
      'spec.plan': {
        immutable: 'Billed.',
        immutableWhen: 'has(oldSelf.status)',
      },
    },
  };
  expect(locksOf(kind, { region: 'eu', disk: 10 }).value).toEqual({
    region: 'It cannot change.',
    zone: 'Disks stay where they are.',
  });
});

import {
  BUILT_IN_PROFILES,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { describePattern } from './describePattern';
import { findingLine } from './inFormWords';

const [profile] = BUILT_IN_PROFILES;

it('words a registration’s mistakes without a path or a pattern', () => {
  const linesFor = spec =>
    validateManifest(
      {
        apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
        kind: 'ClusterRegistration',
        metadata: { name: 'a-name-that-is-too-long-for-kyverno' },
        spec,
      },
      profile,
      { related: [] },
    ).map(finding => findingLine(finding, profile));
  const lines = [
    {
      platform: {
        security: { kyverno: true },
        network: { ciliumGateway: true, certManagerVaultPki: true },
      },
    },
    { network: { key: '10.31' }, clusterType: 'A b', argocdNamespace: 'X' },
    { settings: { vault: { server: 'vault' }, nfs: { share: 'a b' } } },
  ].flatMap(linesFor);
  expect(lines.length).toBeGreaterThan(6);
  expect(lines.filter(line => /spec\.|metadata\.|\[|\^/.test(line))).toEqual(
    [],
  );
  expect(lines.join('\n')).toContain('switch off “Kyverno”');
});

it('leaves alone what was typed, and a pattern that nothing else explains', () => {
  const finding = {
    code: 'invalid-value',
    path: 'spec.pools[1].diskSize',
    message: '"see spec.other" does not have the right form.',
    hint: 'It must match ^(a|b)+c$',
  };
  expect(findingLine(finding)).toBe(
    `Disk Size: ${finding.message} ${finding.hint}`,
  );
  expect(describePattern('^[-a-z0-7]+$')).toBe(
    'Use only "-", lowercase letters, 0 to 7.',
  );
  expect(describePattern('^[^a-z]+$')).toBeUndefined();
});

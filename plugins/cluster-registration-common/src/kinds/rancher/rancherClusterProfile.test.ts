import { rancherClusterProfile } from './rancherClusterProfile';

it.each([
  ['typo', { related: [] }, ['error environment-empty']],
  ['typo', {}, []],
  ['default', { related: [] }, []],
])(
  'checks the environment %s against %j',
  (environmentConfig, context, expected) => {
    const spec = { kubernetesVersion: 'v1.33.5+rke2r1', environmentConfig };
    const findings = rancherClusterProfile.check({ spec }, context);
    expect(findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual(
      expected,
    );
  },
);

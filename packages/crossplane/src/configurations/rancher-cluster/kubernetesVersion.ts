import type {
  Schema,
  SchemaRule,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

const NUMBER = '(0|[1-9][0-9]?)';
const PATTERN = `^v1[.]${NUMBER}[.]${NUMBER}[+](rke2r|k3s)[1-9][0-9]?$`;

// CEL for the parts of v1.<minor>.<patch>+rke2r<revision>. They are compared as
// numbers: as text, v1.9 would come after v1.10, and rke2r9 after rke2r10.
const isK3s = (v: string): string => `${v}.contains('k3s')`;
const minor = (v: string): string =>
  `int(${v}.substring(3, ${v}.lastIndexOf('.')))`;
const patch = (v: string): string =>
  `int(${v}.substring(${v}.lastIndexOf('.') + 1, ${v}.indexOf('+')))`;
const revision = (v: string): string =>
  `int(${v}.substring(${v}.indexOf('+') + (${isK3s(v)} ? 4 : 6)))`;
const rank = (v: string): string =>
  `${minor(v)} * 10000 + ${patch(v)} * 100 + ${revision(v)}`;

/** A malformed version is left to the pattern to report. */
function onChange(allowed: string, message: string): SchemaRule {
  return {
    rule: `![self, oldSelf].all(v, v.matches('${PATTERN}')) || ${allowed}`,
    message,
  };
}

export const kubernetesVersion: Schema = {
  type: 'string',
  title: 'Kubernetes version',
  description:
    'An RKE2 or K3s release that your Rancher offers, such as v1.33.5+rke2r1 or v1.33.5+k3s1. It can only go up, by one minor version at a time.',
  maxLength: 20,
  pattern: PATTERN,
  'x-kubernetes-validations': [
    onChange(
      `${isK3s('self')} == ${isK3s('oldSelf')}`,
      'A cluster cannot switch between RKE2 and K3s. Create a new cluster instead.',
    ),
    onChange(
      `${rank('self')} >= ${rank('oldSelf')}`,
      'Kubernetes cannot be downgraded. Keep the version, or choose a later one.',
    ),
    onChange(
      `${minor('self')} <= ${minor('oldSelf')} + 1`,
      'Kubernetes is upgraded by one minor version at a time. Go to the next one first.',
    ),
  ],
};

import { registrationProfile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { patchBetween } from './patchBetween';

const kyverno = on => ({ platform: { security: { kyverno: on } } });

it.each([
  [kyverno(true), {}, kyverno(false)],
  [{}, kyverno(true), kyverno(true)],
  [{ labels: { env: 'dev' } }, {}, { labels: { env: null } }],
  [{ kubeconfigSecretRef: { name: 'a' } }, {}, { kubeconfigSecretRef: null }],
  [{ future: 1, ...kyverno(true) }, { future: 1 }, kyverno(false)],
])('names only the edit from %j to %j', (before, after, patch) => {
  expect(
    patchBetween({ spec: before }, { spec: after }, registrationProfile.schema),
  ).toEqual({ spec: patch });
});

import { registrationProfile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { withoutUnusedSettings } from '../../kinds/registration/switchComponent';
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

it('F1: drops what was typed for a component that is off, and keeps what Git has', () => {
  const inGit = { settings: { nfs: { server: 'old' } } };
  const typed = { settings: { nfs: { server: 'new', share: '/data' } } };
  expect(withoutUnusedSettings(typed, inGit)).toEqual(inGit);
  expect(withoutUnusedSettings(inGit, inGit)).toBe(inGit);
});

import { errorsOf, related, target } from '../../__testUtils__/requests';
import { BUILT_IN_KINDS } from '../../kinds/builtInProfiles';
import { draftChange } from '../flows/change/draftChange';
import { draftRequest } from '../flows/create/draftRequest';
import { buildProfile } from '../profile/definition/buildProfile';
import { parseDefinition } from '../profile/definition/parseDefinition';

const LEAVING = 'cluster-registration/decommission';

function withPreset(preset) {
  const presets = [{ id: 'billed', title: 'Billed', ...preset }];
  return buildProfile(
    parseDefinition({ id: 'cluster-registration', presets }, BUILT_IN_KINDS),
    undefined,
    BUILT_IN_KINDS,
  );
}

const profile = withPreset({
  labels: { billed: 'true', 'cost-centre': '1' },
  annotations: { 'example.org/contact': 'ops' },
});
const context = { profile, target, related };
const draft = request =>
  draftRequest({ name: 'edge-1', owner: 'payments', ...request }, context);

it('lays a request’s labels and annotations over its preset’s', () => {
  const { manifest, findings } = draft({
    preset: 'billed',
    labels: { billed: null, 'cost-centre': '4711' },
  });
  expect(findings).toEqual([]);
  expect(manifest.metadata.labels).toEqual({ 'cost-centre': '4711' });
  expect(manifest.metadata.annotations).toEqual({
    'backstage.io/owner': 'group:default/payments',
    'example.org/contact': 'ops',
  });
});

it.each([
  [{ labels: { billed: true } }, 'Must be text'],
  [{ labels: { 'no key': 'a' } }, 'not a valid key'],
  [{ annotations: { 'backstage.io/owner': 'a' } }, 'its own owner'],
  [{ annotations: { [LEAVING]: 'keep' } }, 'Only decommissioning'],
])('refuses the preset %j', (preset, message) => {
  expect(() => withPreset(preset)).toThrow(message);
});

it('lets neither a request nor a change set a key that another writes', () => {
  const metadata = {
    labels: { 'crossplane.io/claim-name': 'other' },
    annotations: { [LEAVING]: 'keep' },
  };
  const refusals = [
    'reserved-key at metadata.labels["crossplane.io/claim-name"]',
    expect.stringMatching(/^reserved-key at .*decommission/),
  ];
  const change = ({ ref, manifest }, patch) =>
    errorsOf(
      draftChange(
        { ref, manifest, live: 'absent', owners: ['group:default/payments'] },
        patch,
        context,
      ),
    );
  expect(errorsOf(draft(metadata))).toEqual(refusals);
  expect(change(draft({}), { metadata })).toEqual(refusals);
  expect(
    change(draft(metadata), { metadata: { annotations: { [LEAVING]: null } } }),
  ).toEqual([]);
});

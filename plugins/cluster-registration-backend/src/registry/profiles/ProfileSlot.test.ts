import {
  BUILT_IN_KINDS,
  draftRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { thingCrd } from '../../__testUtils__/thingCrd';
import { ProfileSlot } from './ProfileSlot';

const definition = { id: 'pump', schema: { crd: 'pumps.example.org' } };
const release = (...fields) => ({ document: thingCrd('Pump', fields) });
const owner = 'group:default/a';

it('checks a request against the release in its own target’s cluster', () => {
  const slot = new ProfileSlot(definition, ['old', 'new'], BUILT_IN_KINDS);
  slot.take(release('size', 'colour'), 'b', ['new']);
  slot.take(release('size'), 'a', ['old']);
  const codesIn = id =>
    draftRequest(
      { name: 'one', owner, spec: { colour: 'red' } },
      {
        profile: slot.outcome.profile,
        target: {
          id,
          title: id,
          pathTemplate: '{name}.yaml',
          grants: [
            { owner, namespaces: ['a'], secrets: [], privileged: false },
          ],
          privilegedLabels: [],
          reservedSecrets: [],
        },
      },
    ).findings.map(({ code }) => code);
  expect(codesIn('old')).toEqual(['unknown-field']);
  expect(codesIn('new')).toEqual([]);
});

it('keeps its profile through an outage, and when the schema is read again', () => {
  const slot = new ProfileSlot(definition, ['a'], BUILT_IN_KINDS);
  slot.take(release('size'), 'a', ['a']);
  const { profile } = slot.outcome;
  slot.take({ problem: 'it cannot be read' }, 'a', ['a']);
  slot.take(release('size'), 'a', ['a']);
  expect(profile).toBeDefined();
  expect(slot.outcome.profile).toBe(profile);
});

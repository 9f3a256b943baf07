import { predicatesOf } from './predicatesOf';
import { toRow } from './toRow';

const served = {
  target: { cluster: { related: () => [] } },
  profile: {
    traits: () => ({
      pool: { name: '10.31.103' },
      components: [{ id: 'cicd.tekton' }],
    }),
  },
};
const diagnoses = {
  evidenceOf: () => ({}),
  summaryOf: () => ({ phase: 'Proposed', facts: [] }),
};
const entry = {
  ref: { name: 'edge' },
  proposals: [{ manifest: { metadata: {} } }],
};

it.each([
  [{ search: '10.31.103' }, true],
  [{ search: '10.31.104' }, false],
  [{ component: ['cicd.tekton'] }, true],
  [{ component: ['tekton'] }, true],
  [{ component: ['ekton'] }, false],
  [{ component: ['cicd'] }, false],
])('%j finds a cluster that has no address yet: %s', (filter, found) => {
  const row = toRow(entry, served, diagnoses);
  expect(predicatesOf(filter).every(({ holds }) => holds(row))).toBe(found);
});

it('finds what merely exists under Exists alone', () => {
  const row = { summary: { phase: 'Provisioning', unverified: 'no-status' } };
  const finds = phase => predicatesOf({ phase: [phase] })[0].holds(row);
  expect(['Provisioning', 'Exists', 'Ready'].filter(finds)).toEqual(['Exists']);
});

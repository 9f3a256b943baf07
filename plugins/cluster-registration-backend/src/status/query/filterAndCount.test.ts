import { filterAndCount } from './filterAndCount';

function row(name, states, { connection = 'reachable', ...more } = {}) {
  const components = Object.entries(states).map(([id, text]) => {
    const [state, version] = text.split(' ');
    return { id: `group.${id}`, state, version };
  });
  return {
    entry: { ref: { name } },
    summary: { phase: 'Ready' },
    labels: [],
    components,
    argoCd: { connection, components },
    ...more,
  };
}

const blocked = { phase: 'Blocked', registered: true, diagnosis: { id: 'x' } };
const rows = [
  row('fine', { kyverno: 'Healthy v3.4.1', tekton: 'Healthy 1.0' }),
  row('kyverno', { kyverno: 'Degraded 3.40.0', tekton: 'Healthy 1.0' }),
  row('tekton', { kyverno: 'Healthy 3.4.2', tekton: 'Failed 2.0' }),
  row('new', { kyverno: 'Missing' }),
  row('never', { kyverno: 'Missing' }, { summary: blocked }),
  row('away', { tekton: 'Unknown' }, { connection: 'unreachable' }),
  row(
    'unread',
    { kyverno: '' },
    { argoCd: undefined, argoCdUnread: 'forbidden' },
  ),
];

it.each([
  [{ health: ['broken'] }, 'kyverno tekton never', 1],
  [{ health: ['broken'], component: ['kyverno'] }, 'kyverno never', 1],
  [{ health: ['broken'], component: ['tekton'] }, 'tekton', 0],
  [{ health: ['Failed', 'unreachable'] }, 'tekton away', 1],
  [{ health: ['unchecked'] }, 'unread', 1],
  [{ version: ['kyverno=3.4'] }, 'fine tekton', 1],
  [
    { version: ['group.kyverno=v3.4.2', 'group.kyverno=3.40'] },
    'kyverno tekton',
    1,
  ],
  [{ version: ['kyverno=3', 'tekton=1.0'] }, 'fine kyverno', 1],
  [{ version: ['kyverno=1.0'] }, '', 1],
  [{ diagnosis: ['x'] }, 'never', 0],
])('%j finds "%s", with %d unchecked', (filter, names, unchecked) => {
  const found = filterAndCount(rows, filter);
  expect(found.matches.map(({ entry }) => entry.ref.name).join(' ')).toBe(
    names,
  );
  expect(found.unchecked).toBe(unchecked);
});

it('counts states and versions of the chosen component alone', () => {
  const filter = { component: ['tekton'], health: ['broken'] };
  const { health, version } = filterAndCount(rows, filter).facets;
  expect(health.map(({ value, count }) => `${count} ${value}`)).toEqual([
    '1 broken',
    '1 Failed',
    '2 Healthy',
    '1 Unknown',
    '1 unreachable',
  ]);
  expect(version).toEqual([{ value: 'group.tekton=2.0', count: 1 }]);
});

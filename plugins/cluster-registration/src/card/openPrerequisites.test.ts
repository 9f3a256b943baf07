import { openPrerequisites } from './openPrerequisites';

const ALL = [
  { id: 'kubeconfig' },
  { id: 'access', mends: 'credentials-missing' },
  { id: 'nodes', outlastsReady: true },
];

it.each([
  ['Proposed', undefined, 'kubeconfig access nodes'],
  ['Ready', undefined, 'nodes'],
  ['Blocked', { id: 'pool-full', certainty: 'certain' }, 'nodes'],
  [
    'Blocked',
    { id: 'credentials-missing', certainty: 'certain' },
    'access nodes',
  ],
  [
    'Blocked',
    { id: 'kubeconfig-missing', certainty: 'likely' },
    'kubeconfig access nodes',
  ],
])('while %s with %j, shows %s', (phase, diagnosis, expected) => {
  const shown = openPrerequisites(ALL, { phase, diagnosis });
  expect(shown.map(({ id }) => id).join(' ')).toBe(expected);
});

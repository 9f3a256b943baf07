import { BUILT_IN_PROFILES } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { nounFor } from './words';

it('counts clusters until another kind is among them', () => {
  const builtIn = BUILT_IN_PROFILES.map(({ id }) => ({ value: id, count: 1 }));
  expect(nounFor(builtIn)).toBe('clusters');
  expect(nounFor([...builtIn, { value: 'database', count: 1 }])).toBe(
    'resources',
  );
});

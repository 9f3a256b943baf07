import { BUILT_IN_KINDS } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { RegisteredKinds } from './RegisteredKinds';

const [{ type: taken }] = BUILT_IN_KINDS.profiles;
const profile = (id, type = { ...taken, kind: 'Other' }) => ({
  id,
  noun: id,
  type,
  schema: {},
});

it.each([
  [
    '"cluster-api-class" has been added',
    kinds => kinds.addCode('cluster-api-class', {}),
  ],
  ['"cluster" has been added', kinds => kinds.addCode('cluster', {})],
  ['"cluster" has been added', kinds => kinds.addProfile(profile('cluster'))],
  [
    '"cluster-registration" serves already',
    kinds => kinds.addProfile(profile('a', taken)),
  ],
  ['id: ', kinds => kinds.addProfile(profile('a/b'))],
])('refuses with %s', (message, add) => {
  expect(() => add(new RegisteredKinds(BUILT_IN_KINDS))).toThrow(message);
});
